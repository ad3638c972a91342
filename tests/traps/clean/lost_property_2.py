"""Record an item handed in to lost property."""

from langgraph.graph import END, START, StateGraph


def label(state: dict):
    details = ", ".join(f"{key}={value}" for key, value in state.items())
    return {**state, "label": details}


builder = StateGraph(dict)
builder.add_node(label)
builder.add_edge(START, "label")
builder.add_edge("label", END)
graph = builder.compile()

out = graph.invoke({"item": "scarf", "colour": "red", "found_on": "bus 9"})
assert out["found_on"] == "bus 9"
print(out["label"])
