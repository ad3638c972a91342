"""Answers to the final exercise, each as edits of solution.py. Model-written and model-labelled."""

CARD = '["\\n".join(state["findings"]) or "nothing to report"]'
LENGTH = "length(state['root'], state['name'])"
FINDING = f"""f"{{state['name']}}: {{{LENGTH}}} lines\""""
GOTO = 'goto=[*sends, "count_files"]'
HINT = '"count_files", "make_card"]]'
NO_DEFER = ("make_card, defer=True", "make_card")
NO_FILES = '        return Command(update={"files": files}, goto="make_card")'
FINDINGS = "findings: Annotated[list[str], operator.add]"
CARDS = "cards: Annotated[list[str], operator.add]"
TOTAL = 'sum(length(state["root"], name) for name in state["files"])'
SENDS = '[Send("scan_file", {"root": s["root"], "name": n}) for n in s["files"]]'
UUID = "__import__('uuid').uuid4().hex"


def wired(line):
    return "    return builder.compile()", f"    {line}\n    return builder.compile()"


def unwired(source, target):
    return f'    builder.add_edge("{source}", "{target}")\n', ""


def on_top(line):
    return "\n\nclass State", f"\n{line}\n\nclass State"


RIGHT = {
    "the solution": [],
    "async nodes": [
        ("def scan_file", "async def scan_file"),
        ("def make_card", "async def make_card"),
    ],
    "a checkpointer": [
        ("builder.compile()", "builder.compile(InMemorySaver())"),
        on_top("from langgraph.checkpoint.memory import InMemorySaver"),
    ],
    "noise in the card": [(CARD, f"[f\"{{{UUID}}} {{state['findings']}}\"]")],
    "prints, and runs on import": [on_top("print('{noise')"), ('__name__ == "__main__"', "True")],
    "a constant beside the summary": [('[f"{total}', '["done", f"{total}')],
    "characters, with separators": [
        (LENGTH, "len(Path(state['root'], state['name']).read_text()):,")
    ],
    "bytes, with the whole path": [
        (FINDING, "f\"{(p := Path(state['root'], state['name']).resolve())} {p.stat().st_size}\"")
    ],
    "the summary counts imports, as example 05 does": [
        (
            "{len(state['files'])} files",
            "{sum(Path(state['root'], n).read_text().count('import ') for n in state['files'])}",
        ),
        ("{total} lines in all", "links ranked"),
    ],
    "the summary counts functions": [
        ("{len(state['files'])} files", "begun"),
        (
            TOTAL,
            "sum(isinstance(n, ast.FunctionDef) for f in state['files'] for n in "
            "ast.parse(Path(state['root'], f).read_text()).body)",
        ),
        on_top("import ast"),
    ],
    "a plus in a node's name": [('"count_lines"', '"count+lines"')],
}

# Each with the check that must be among those that it fails.
WRONG = {
    "no reducer on findings": ("state", [(FINDINGS, "findings: list[str]")]),
    "no reducer on cards": ("state", [(CARDS, "cards: list[str]")]),
    "a reducer named in a string": (
        "state",
        [(CARDS, 'cards: Annotated[list[str], "operator.add"]')],
    ),
    "a reducer that keeps only the last": (
        "state",
        [(FINDINGS, "findings: Annotated[list, lambda a, b: b]")],
    ),
    "the summary hands back the findings": (
        "state",
        [('[f"{total}', '[*state["findings"], f"{total}')],
    ),
    "a pydantic state": (
        "state",
        [
            ("State(TypedDict, total=False):", "State(BaseModel):"),
            on_top("from pydantic import BaseModel"),
        ],
    ),
    "a static edge beside the Command": (
        "collector",
        [(GOTO, "goto=sends"), wired('builder.add_edge("collect_files", "count_files")')],
    ),
    "no way for an empty folder": ("collector", [("if not files:", "if False:")]),
    "only a missing folder is guarded": (
        "collector",
        [("if not files:", 'if not Path(state["root"]).is_dir():')],
    ),
    "the collector makes the empty card": (
        "collector",
        [(NO_FILES, '        return Command(update={"cards": [""]}, goto=END)')],
    ),
    "a detour when there are no files": (
        "collector",
        [
            ('goto="make_card"', 'goto="idle"'),
            wired('builder.add_node("idle", lambda s: None).add_edge("idle", "make_card")'),
        ],
    ),
    "a misspelt goto": ("collector", [('goto="make_card"', 'goto="make_crad"')]),
    "one Send for all the files": ("collector", [("for name in files]", "for name in files[:1]]")]),
    "only the first five files": ("collector", [("for name in files]", "for name in files[:5]]")]),
    "each file is sent twice": (
        "collector",
        [
            (GOTO, 'goto=[*sends, "count_files", *sends]'),
            (FINDINGS, "findings: Annotated[list, lambda a, b: [*dict.fromkeys(a + b)]]"),
        ],
    ),
    "every file, not only Python's": ("collector", [('glob("*.py")', 'glob("*")')]),
    "it always lists mini_repo": ("collector", [('Path(state["root"]).glob', "REPO.glob")]),
    "it begins elsewhere": ("collector", [('START, "collect_files"', 'START, "count_files"')]),
    "a router instead of a Command": (
        "collector",
        [
            (", " + GOTO, ""),
            (', goto="make_card"', ""),
            wired(
                f'builder.add_conditional_edges("collect_files", lambda s: [*{SENDS}, '
                '"count_files"] if s["files"] else "make_card")'
            ),
        ],
    ),
    "the Sends come from a router": (
        "collector",
        [
            (GOTO, 'goto="count_files"'),
            wired(f'builder.add_conditional_edges("collect_files", lambda s: {SENDS})'),
        ],
    ),
    "the summary follows the scans": (
        "collector",
        [(GOTO, "goto=sends"), wired('builder.add_edge("scan_file", "count_files")')],
    ),
    "one summary node": (
        "summary",
        [('"count_files", "count_lines"', '"count_files", "make_card"')],
    ),
    "summary nodes side by side": (
        "summary",
        [
            (GOTO, 'goto=[*sends, "count_files", "count_lines"]'),
            ('"count_files", "count_lines")', '"count_files", "make_card")'),
        ],
    ),
    "branches of equal length": (
        "summary",
        [
            unwired("scan_file", "make_card"),
            wired(
                'builder.add_node("x", lambda s: None).add_edge("scan_file", "x").add_edge("x", '
                '"make_card")'
            ),
        ],
    ),
    "the summary leads nowhere": ("summary", [unwired("count_lines", "make_card")]),
    "a summary of constants": (
        "summary",
        [("{len(state['files'])} files", "4 files"), ("{total} lines", "some lines")],
    ),
    "the total is copied from the text": ("summary", [("{total} lines", "44 lines")]),
    "the summary reads mini_repo": (
        "summary",
        [
            (TOTAL, 'sum(length(REPO, p.name) for p in REPO.glob("*.py"))'),
            ("{total} lines", "lines={total}"),
        ],
    ),
    "the scan takes the whole state": (
        "scan",
        [(", input_schema=FileTask", ""), ("state: FileTask", "state: State")],
    ),
    "the root is not in the payload": (
        "scan",
        [('{"root": state["root"], "name": name}', '{"name": name}')],
    ),
    "the root travels in a global": (
        "scan",
        [
            ('{"root": state["root"], "name": name}', '{"name": name}'),
            (LENGTH, "length(ROOT[-1], state['name'])"),
            on_top("ROOT = []"),
            ("    sends =", '    ROOT.append(state["root"])\n    sends ='),
        ],
    ),
    "lengths copied from the text": (
        "scan",
        [(LENGTH, "dict(app=13, config=6, db=15, utils=10).get(state['name'][:-3], 0)")],
    ),
    "lengths cached by name": (
        "scan",
        [(LENGTH, f"SEEN.setdefault(state['name'], {LENGTH})"), on_top("SEEN = {}")],
    ),
    "always the first file's length": (
        "scan",
        [(LENGTH, "length(state['root'], min(Path(state['root']).glob('*.py')).name)")],
    ),
    "the length of the name": ("scan", [(LENGTH, "len(state['name'])")]),
    "the whole folder's length": (
        "scan",
        [(LENGTH, "sum(p.stat().st_size for p in Path(state['root']).glob('*.py'))")],
    ),
    "a length that is off by one": ("scan", [(LENGTH, f"{LENGTH} + 1")]),
    "the finding is the text": (
        "scan",
        [(FINDING, "Path(state['root'], state['name']).read_text()")],
    ),
    "the finding is noise": ("scan", [(LENGTH, UUID)]),
    "no defer": ("card", [NO_DEFER]),
    "a list edge": (
        "card",
        [
            NO_DEFER,
            unwired("scan_file", "make_card"),
            ('"count_lines", "make_card")', '["scan_file", "count_lines"], "make_card")'),
        ],
    ),
    "defer on the summary": (
        "card",
        [
            NO_DEFER,
            ("count_lines)", "count_lines, defer=True)"),
            ('"scan_file", "make_card")', '"scan_file", "count_lines")'),
        ],
    ),
    "a guard instead of defer": (
        "card",
        [NO_DEFER, (CARD, CARD + " * ('in all' in str(state['findings']) or not state['files'])")],
    ),
    "the card is also sent": (
        "card",
        [
            wired(
                'builder.add_conditional_edges("count_files", lambda s: Send("make_card", s), '
                '["make_card"])'
            )
        ],
    ),
    "the card ignores the findings": ("card", [(CARD, '["done"]')]),
    "the card is noise": ("card", [(CARD, f"[{UUID}]")]),
    "the card drops the summary": (
        "card",
        [(CARD, "[str([f for f in state['findings'] if '.py' in f])]")],
    ),
    "the card keeps ten findings": ("card", [(CARD, '[str(state["findings"][:10])]')]),
    "the card reads the files again": ("card", [(CARD, f"[str({TOTAL})]")]),
    "a card for each finding": ("card", [(CARD, 'state["findings"] or ["nothing"]')]),
    "no annotation": ("drawing", [(f' -> Command[Literal["scan_file", {HINT}', "")]),
}
