"""Code that runs inside the examined interpreter, where lessonkit may not be installed.

It imports only the standard library, langgraph, langchain-core and, relatively, itself.
Each job is a module whose `main` takes the job's arguments and answers through `report`.
"""

import importlib
import json
import os
from typing import Any

_folder = ""


def run(request: dict[str, Any]) -> None:
    global _folder
    _folder = request["folder"]
    load(request["probe"]).main(**request["arguments"])


def load(name: str) -> Any:
    return importlib.import_module(f".{name}", __name__)


def scratch() -> str:
    """Return the running job's own folder, which is deleted after it."""
    return _folder


def report(*records: Any) -> None:
    """Hand the parent records. They get there even if the script later kills the process."""
    with open(os.path.join(_folder, "records"), "a", encoding="utf-8") as file:
        file.writelines(json.dumps(record) + "\n" for record in records)
