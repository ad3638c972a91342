"""Code that runs inside the examined interpreter, where lessonkit may not be installed.

It imports only the standard library, langgraph, langchain-core and, relatively, itself.
Each job is a module whose `main` takes the job's arguments and answers through `report`.
"""

import importlib
import json
import os
from typing import Any

folder = ""  # the running job's scratch folder


def run(request: dict[str, Any]) -> None:
    global folder
    folder = request["folder"]
    load(request["probe"]).main(**request["arguments"])


def load(name: str) -> Any:
    return importlib.import_module(f".{name}", __name__)


def report(record: Any) -> None:
    """Hand the parent a record. It gets there even if the script later kills the process."""
    with open(os.path.join(folder, "records"), "a", encoding="utf-8") as file:
        file.write(json.dumps(record) + "\n")
