"""Pack what Python needs in the browser: its runtime, the packages, the tool and the course."""

import base64
import gzip
import json
import re
import shutil
import subprocess
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import packages
from lessonkit.course import PACKAGE, Course
from lessonkit.errors import Problem

WEB = Path(__file__).resolve().parent
PYODIDE = WEB / "node_modules/pyodide"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
SITE, STANDARD = "/lib/python3.14/site-packages", "/lib/python314.zip"
UNUSED = re.compile(
    r"\.(py[ci]|po)$|-linux-gnu\.so$|^charset_normalizer/.*\.so$|^bin/|\.dist-info/(?!METADATA|.*LICEN)"
)
# Tracebacks quote the first two, and anyio reads itself.
WITH_SOURCE = re.compile(rf"{SITE}/(langgraph/|lessonkit/|anyio/__init__)")
# Of these, only what a run loads is sent. They serve a network, processes or a terminal.
AS_LOADED = re.compile(
    rf"({SITE}|{STANDARD})/(langsmith|langgraph_sdk|http(x2?|core|x2_jsfetch)|h11|anyio|websockets|"
    r"urllib3|requests\w*|certifi|idna|packaging|click|termaid|multiprocessing|_pyrepl|xmlrpc|"
    r"lessonkit/(check|versions)|wsgiref|dbm|pdb|pydoc|doctest|mailbox|imaplib|smtplib|ftplib|optparse|encodings/(cp|iso|mac|euc|shift)\w*)[/.]"
)


def files_in(folder: Path, place: str) -> dict[str, bytes]:
    paths = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        f"{place}/{name}": path.read_bytes()
        for name, path in paths.items()
        if path.is_file() and not UNUSED.search(name)
    }


def _write(files: dict[str, bytes], folder: Path) -> None:
    """See machine.js for the format."""
    sizes = json.dumps({path: len(content) for path, content in files.items()})
    packed = gzip.compress(b"".join([f"{sizes}\n".encode(), *files.values()]), mtime=0)
    (folder / "library.bin").write_bytes(packed)


def run(folder: Path, scripts: dict[str, str]) -> list[dict[str, Any]]:
    """Run scripts, given as {path: text}, on the Python in this folder."""
    requests = [
        {"action": "run", "language": "en", "path": p, "text": t} for p, t in scripts.items()
    ]
    command = ["node", str(WEB / "src/in_node.js"), str(folder)]
    done = subprocess.run(
        command, input=json.dumps(requests), capture_output=True, encoding="utf-8", timeout=600
    )
    if done.returncode:
        raise Problem(f"the browser's Python does not start:\n{done.stderr[-3000:]}")
    return list(json.loads(done.stdout))


def build(course: Course, texts: dict[str, str], folder: Path) -> None:
    """`texts` are the course's files, by their paths."""
    with tempfile.TemporaryDirectory() as fetched:
        packages.install(packages.resolve(course), Path(fetched))
        files = files_in(Path(fetched), SITE)
    files |= files_in(PACKAGE, f"{SITE}/lessonkit") | files_in(WEB / "python/stand_ins", SITE)
    files[f"{SITE}/tab.py"] = (WEB / "python/tab.py").read_bytes()
    files |= {f"/course/{path}": text.encode() for path, text in texts.items()}
    for name in (*RUNTIME, "python_stdlib.zip"):
        shutil.copyfile(PYODIDE / name, folder / name)
    _write(files, folder)

    # Compiling is most of the time of an import. So what is always loaded goes as bytecode.
    (reply,) = run(folder, {"precompile.py": (WEB / "python/precompile.py").read_text("utf-8")})
    compiled = {path: base64.b64decode(code) for path, code in json.loads(reply["stdout"]).items()}
    _write(_with_bytecode(files, compiled), folder)
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as source:
        standard = {f"{STANDARD}/{name}": source.read(name) for name in source.namelist()}
    with zipfile.ZipFile(folder / "python_stdlib.zip", "w") as target:
        for path, content in _with_bytecode(standard, compiled).items():
            entry = zipfile.ZipInfo(path.removeprefix(f"{STANDARD}/"))
            target.writestr(entry, content, zipfile.ZIP_DEFLATED, 9)


def _with_bytecode(files: dict[str, bytes], compiled: dict[str, bytes]) -> dict[str, bytes]:
    kept: dict[str, bytes] = {}
    for path, content in files.items():
        home, _, name = path.rpartition("/")
        if path in compiled and WITH_SOURCE.match(path):
            kept |= {
                path: content,
                f"{home}/__pycache__/{name[:-3]}.cpython-314.pyc": compiled[path],
            }
        elif path in compiled:
            kept[f"{path}c"] = compiled[path]
        elif not AS_LOADED.match(path) or name.endswith(".so"):
            kept[path] = content
    return dict(sorted(kept.items(), key=lambda file: file[0].endswith(".pyc")))
