"""Answer a hotel guest's requests."""

import asyncio

from langgraph.graph import START, MessagesState, StateGraph

DESKS = {"taxi": "A cab is on its way.", "towel": "Towels are coming up."}


async def which_desks(state: MessagesState):
    return [desk for desk in DESKS if desk in state["messages"][-1].content]


chat = StateGraph(MessagesState)
chat.add_node("listen", lambda s: None)
chat.add_node("reply", lambda s: {"messages": [("ai", "Anything else?")]})
for desk, answer in DESKS.items():
    chat.add_node(desk, lambda s, answer=answer: {"messages": [("ai", answer)]})
    chat.add_edge(desk, "reply")
chat.add_edge(START, "listen")
chat.add_conditional_edges("listen", which_desks, list(DESKS))
concierge = chat.compile()
for request in ("taxi please", "where is the gym"):
    result = asyncio.run(concierge.ainvoke({"messages": [request]}))
    print(request, "->", result["messages"][-1].content)
