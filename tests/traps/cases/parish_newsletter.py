"""Send out two issues of a parish newsletter."""

from dataclasses import dataclass

from langgraph.graph import END, START, StateGraph


@dataclass
class Year:
    issue: int = 0
    text: str = ""
    labels: int = 0


issue = StateGraph(Year)
issue.add_node("draft", lambda y: {"text": "fete on sunday"})
issue.add_node("proofread", lambda y: {"text": y.text.capitalize()})
issue.add_node("address", lambda y: {"labels": 120})
issue.add_node("post", lambda y: print("posting issue", y.issue))
issue.add_edge(START, "draft").add_edge("draft", "proofread").add_edge("proofread", "post")
issue.add_edge(START, "address").add_edge("address", "post")

year = StateGraph(Year)
year.add_node("number", lambda y: {"issue": y.issue + 1})
year.add_node("produce", issue.compile())
year.add_edge(START, "number").add_edge("number", "produce")
year.add_conditional_edges("produce", lambda y: y.issue < 2, {True: "number", False: END})
year.compile().invoke(Year())
