"""Report which versions are installed, and whether langgraph can be imported."""

import importlib
from importlib.metadata import PackageNotFoundError, version

from . import report


def main(packages: list[str], try_import: bool) -> None:
    error = ""
    if try_import:
        try:
            importlib.import_module("langgraph.graph")
        except Exception as failure:
            error = " ".join(f"{type(failure).__name__}: {failure}".split())[:300]
    report({"versions": {name: installed(name) for name in packages}, "import_error": error})


def installed(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None
