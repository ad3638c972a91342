"""For the build, which has no Python 3.14 of its own: print the bytecode of what is loaded."""

import base64
import importlib
import importlib.util
import json
import marshal
import sys
from typing import Any

UNCHECKED = importlib.util.MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)  # never compared with its source
OFTEN_USED = (
    "langgraph.checkpoint.memory",
    "langgraph.prebuilt",
    "langchain_core.runnables.graph_mermaid",
)

for name in OFTEN_USED:
    importlib.import_module(name)
specs: list[Any] = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
compiled = {}
for spec in (spec for spec in specs if spec and str(spec.origin).endswith(".py")):
    code = compile(
        spec.loader.get_source(spec.name), spec.origin, "exec", dont_inherit=True, optimize=2
    )
    compiled[spec.origin] = base64.b64encode(UNCHECKED + marshal.dumps(code)).decode()
print(json.dumps(compiled))
