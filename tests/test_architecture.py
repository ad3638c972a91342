"""What docs/architecture.md says of the package's imports."""

import ast
import re
import sys

from support import ROOT, call

PACKAGE = ROOT / "src/lessonkit"
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
}
# Each may import only from those before it.
ORDER = (
    "errors words course terminal watch contents run record traps report check grade versions cli"
)


def imports(module):
    for node in ast.walk(ast.parse(MODULES[module].read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def own_imports(module):
    for name in (
        n.removeprefix("lessonkit.") for n in imports(module) if n.startswith("lessonkit.")
    ):
        yield from {name if name in MODULES else name.rpartition(".")[0]} - {""}


def test_imports_run_one_way():
    rank = {name: n for n, name in enumerate(ORDER.split())}
    backwards = [
        (module, other)
        for module in MODULES.keys() - {"__init__", "__main__"}
        for other in own_imports(module)
        if rank[other.partition(".")[0]] > rank[module.partition(".")[0]]
    ]
    assert backwards == []


def test_one_module_touches_the_private_side_of_langgraph():
    public = re.compile(r"langgraph\.(types|errors|graph)\.\w+")
    private = re.compile(
        r"\.builder\b|\.checkpoint\[|\.writers\b|\.bound\b|__pregel|branch:to|\.channels\["
    )
    touching = {
        module
        for module, path in MODULES.items()
        if any(
            name.startswith(("langgraph", "langchain")) and not public.fullmatch(name)
            for name in imports(module)
        )
        or private.search(path.read_text(encoding="utf-8"))
    }
    assert touching == {"record.internals"}


def test_what_runs_in_the_examined_interpreter_needs_only_langgraph_and_holds_no_wording():
    found, waiting = (
        set(),
        ["run.server", "run.turns", "record.job", "record.recorder", "check.job"],
    )
    while waiting:
        if (module := waiting.pop()) not in found:
            found.add(module)
            waiting += own_imports(module)
    outside = {name.partition(".")[0] for module in found for name in imports(module)}
    assert outside - sys.stdlib_module_names == {"lessonkit", "langgraph", "langchain_core"}
    assert "words" not in found


def test_the_commands_never_import_langgraph_themselves():
    commands = [module for module in MODULES if module.endswith("command")]
    modules = ", ".join(
        f"lessonkit.{m}" for m in ("cli", "report.page", "grade.practice", *commands)
    )
    loaded = call(
        sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"
    ).stdout.split()
    assert "lessonkit.cli" in loaded
    assert not [name for name in loaded if name.startswith(("langgraph", "langchain"))]


def test_the_tool_knows_nothing_of_lesson_3():
    names = re.compile(r"lesson_03|collect_files|scan_file|make_card|build_graph\b(?!\(\)`)")
    assert [
        m for m, path in MODULES.items() if names.search(path.read_text(encoding="utf-8"))
    ] == []
