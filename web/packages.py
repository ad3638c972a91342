"""Fetch the packages for Python in a browser, at their pinned versions."""

import re
import subprocess
from pathlib import Path

import uv

from lessonkit.course import Course
from lessonkit.errors import Problem

PINS = Path(__file__).with_name("pins.txt")
WASM = "wasm32-pyemscripten_2026_0"  # the platform of the pyodide in package.json
WANTED = ["langgraph", "termaid", "click", "msgpack"]
LEFT_OUT = {"zstandard", "meteorjson", "ormsgpack"}  # optional, or in python/stand_ins
PURE_ENOUGH = {"pyyaml"}  # it works without its binary part, so any wheel will do


def _uv(*arguments: str, platform: str = WASM, given: str = "") -> subprocess.CompletedProcess[str]:
    target = ["--python-version", "3.14", "--python-platform", platform, "--quiet"]
    command = [uv.find_uv_bin(), "pip", *arguments, *target]
    return subprocess.run(command, input=given, capture_output=True, encoding="utf-8")


def resolve(course: Course) -> list[str]:
    """Return name==version for all that is needed: the course's pins, and pins.txt for the rest."""
    own = [f"{name}=={version}" for name, version in course.pins().items() if name != "pytest"]
    options = ["--no-header", "--no-annotate", "--constraint", PINS.as_uri()]
    result = _uv("compile", "-", *options, given="\n".join(WANTED + own))
    if result.returncode:
        raise Problem(f"requirements.txt and web/pins.txt do not fit together:\n{result.stderr}")
    pins = [pin for pin in result.stdout.split() if pin.partition("==")[0] not in LEFT_OUT]
    if loose := set(pins) - {*own, *PINS.read_text(encoding="utf-8").split()}:
        raise Problem(f"add {', '.join(sorted(loose))} to web/pins.txt.")
    return pins


def install(pins: list[str], folder: Path) -> None:
    borrowed = [pin for pin in pins if pin.partition("==")[0] in PURE_ENOUGH]
    for platform, some in (("linux", borrowed), (WASM, [p for p in pins if p not in borrowed])):
        options = ["--no-deps", "--only-binary", ":all:", "--no-compile", "--target", str(folder)]
        result = _uv("install", *options, *some, platform=platform) if some else None
        if result and (lacking := re.search(r"(\S+) has no (usable )?wheels", result.stderr)):
            raise Problem(
                f"{lacking[1]} has no wasm wheel. Pin a version that has one, or name it in "
                "web/packages.py and give it a stand-in."
            )
        if result and result.returncode:
            raise Problem(f"the packages could not be fetched:\n{result.stderr}")
