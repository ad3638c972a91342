import asyncio

from langchain.agents import create_agent
from langchain.agents.middleware import (
    HumanInTheLoopMiddleware,
    ModelCallLimitMiddleware,
    SummarizationMiddleware,
    TodoListMiddleware,
    ToolCallLimitMiddleware,
    before_model,
)
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command
from scripted import calls, model


def refund(order: int) -> str:
    """Refund an order."""
    return f"Order {order} is refunded."


@before_model(can_jump_to=["end"])
def closing_time(state, runtime):
    return {"jump_to": "end"} if state["messages"][-1].text == "Bye" else None


agent = create_agent(
    model(
        calls(("write_todos", {"todos": [{"content": "Refund", "status": "in_progress"}]})),
        calls(("refund", {"order": 7})),
        "Done.",
    ),
    [refund],
    middleware=[
        closing_time,
        TodoListMiddleware(),
        ModelCallLimitMiddleware(run_limit=5),
        ToolCallLimitMiddleware(run_limit=5),
        SummarizationMiddleware(
            model(*["A refund."] * 3), trigger=("messages", 5), keep=("messages", 2)
        ),
        HumanInTheLoopMiddleware({"refund": True}),
    ],
    checkpointer=InMemorySaver(),
)
thread = {"configurable": {"thread_id": "desk"}}
agent.invoke({"messages": "Refund order 7."}, thread)
print(
    agent.invoke(Command(resume={"decisions": [{"type": "approve"}]}), thread)["messages"][-1].text
)
asyncio.run(agent.ainvoke({"messages": "Bye"}, thread))
