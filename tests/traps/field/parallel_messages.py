"""Two correct subgraphs run side by side on MessagesState; add_messages merges by id and nothing is doubled."""

from langchain_core.messages import AIMessage
from langgraph.graph import START, MessagesState, StateGraph


def judge(remark):
    def speak(state: MessagesState):
        return {"messages": [AIMessage(remark)]}

    return StateGraph(MessagesState).add_node(speak).add_edge(START, "speak").compile()


show = StateGraph(MessagesState)
show.add_node("crust", judge("Crisp base")).add_node("filling", judge("Too sweet"))
show.add_edge(START, "crust").add_edge(START, "filling")
print([m.content for m in show.compile().invoke({"messages": "Rate my pie"})["messages"]])
