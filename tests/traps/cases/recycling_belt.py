"""Sort an item on a recycling belt."""

from langgraph.graph import START, StateGraph
from pydantic import BaseModel


class Item(BaseModel):
    name: str
    material: str = ""
    bin: int = 0


def camera(item: Item):
    return {"material": {"jar": "Glass", "tin": "Metal"}[item.name]}


belt = StateGraph(Item)
belt.add_node(camera)
belt.add_node("glass", lambda item: {"bin": 1})
belt.add_node("metal", lambda item: {"bin": 2})
belt.add_edge(START, "camera")
belt.add_conditional_edges("camera", lambda item: item.material)
print(belt.compile().invoke(Item(name="jar")))
