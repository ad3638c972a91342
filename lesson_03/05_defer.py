"""How do unequal branches meet in a node that runs once?

An edge means "run next", not "wait for". Here a branch of one node and a branch of two
meet at make_card, joined in three ways: separate edges, defer=True and a list edge.
"""

import io
import operator
import sys
from pathlib import Path
from typing import Annotated, Literal

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from typing_extensions import TypedDict

REPO = (Path(__file__).parents[1] / "mini_repo").resolve(strict=True)


class State(TypedDict, total=False):
    root: str
    files: list[str]
    findings: Annotated[list[str], operator.add]
    cards: Annotated[list[str], operator.add]  # a list, so that a second card shows


def all_lines(state: State) -> list[str]:
    texts = [Path(state["root"], name).read_text(encoding="utf-8") for name in state["files"]]
    return [line for text in texts for line in text.splitlines()]


def collect_files(state: State) -> State:
    files = sorted(path.name for path in Path(state["root"]).glob("*.py"))
    return {"files": files, "findings": [f"файлов {len(files)}"]}


def count_lines(state: State) -> State:
    return {"findings": [f"строк {len(all_lines(state))}"]}


def read_imports(state: State) -> State:
    imports = [line for line in all_lines(state) if line.startswith(("import ", "from "))]
    return {"findings": [f"импортов {len(imports)}"]}


def rank_imports(state: State) -> State:
    return {"findings": ["связи разобраны"]}  # only here to make its branch a step longer


def make_card(state: State) -> State:
    print("   make_card получил находки:", state["findings"])
    return {"cards": [f"находок {len(state['findings'])}"]}


def choose_short_branch(state: State) -> Literal["count_lines", "read_imports"]:
    return "count_lines"


def build_branches(one_branch: bool) -> StateGraph:
    """Build everything up to the join: count_lines, and read_imports then rank_imports."""
    builder = StateGraph(State)
    builder.add_node("collect_files", collect_files)
    builder.add_node("count_lines", count_lines)
    builder.add_node("read_imports", read_imports)
    builder.add_node("rank_imports", rank_imports)
    builder.add_edge(START, "collect_files")
    if one_branch:
        builder.add_conditional_edges("collect_files", choose_short_branch)
    else:
        builder.add_edge("collect_files", "count_lines")
        builder.add_edge("collect_files", "read_imports")
    builder.add_edge("read_imports", "rank_imports")
    return builder


def join_by_separate_edges() -> CompiledStateGraph:
    builder = build_branches(one_branch=False)
    builder.add_node("make_card", make_card)
    builder.add_edge("count_lines", "make_card")  # each edge starts make_card by itself
    builder.add_edge("rank_imports", "make_card")
    builder.add_edge("make_card", END)
    return builder.compile()


def join_by_defer(one_branch: bool = False) -> CompiledStateGraph:
    builder = build_branches(one_branch)
    builder.add_node("make_card", make_card, defer=True)  # waits until the others are done
    builder.add_edge("count_lines", "make_card")
    builder.add_edge("rank_imports", "make_card")
    builder.add_edge("make_card", END)
    return builder.compile()


def join_by_list_edge(one_branch: bool = False) -> CompiledStateGraph:
    builder = build_branches(one_branch)
    builder.add_node("make_card", make_card)
    builder.add_edge(["count_lines", "rank_imports"], "make_card")  # waits for both, by name
    builder.add_edge("make_card", END)
    return builder.compile()


def main() -> None:
    start = {"root": str(REPO)}

    # 1. The branches arrive in different steps, so make_card runs twice.
    print("1. отдельные рёбра")
    print("   карточки:", join_by_separate_edges().invoke(start)["cards"])

    # 2 and 3. Two ways to wait.
    print("2. defer=True")
    print("   карточки:", join_by_defer().invoke(start)["cards"])

    print("3. ребро из списка узлов")
    print("   карточки:", join_by_list_edge().invoke(start)["cards"])

    # 4. The list edge waits for a branch that never started. The run ends with no card.
    print("4. выбрана одна ветка, ребро из списка узлов")
    result = join_by_list_edge(one_branch=True).invoke(start)
    print("   карточки:", result["cards"], "| находки:", result["findings"])

    # 5. defer waits only for what is running.
    print("5. выбрана одна ветка, defer=True")
    print("   карточки:", join_by_defer(one_branch=True).invoke(start)["cards"])


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):  # in a notebook it is not
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # the same bytes on Windows
    main()
