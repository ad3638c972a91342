"""Write the lesson as a static site:  uv run python web/build.py [FOLDER]"""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import files
import library
import pages
from lessonkit import terminal
from lessonkit.course import Course
from lessonkit.errors import Problem

WEB = Path(__file__).resolve().parent
OURS = ".nojekyll"  # GitHub Pages wants this file, and it marks a folder as ours to replace


def npm(*arguments: str) -> None:
    if not (program := shutil.which("npm")):
        raise Problem("building the site needs npm. Install Node.js 20 or later.")
    done = subprocess.run([program, *arguments], cwd=WEB, capture_output=True, encoding="utf-8")
    if done.returncode:
        raise Problem(f"npm {arguments[0]} failed:\n{done.stderr}")


def build(course: Course, site: Path) -> None:
    npm("ci", "--no-audit", "--no-fund")
    (assets := site / "assets").mkdir()
    texts = files.texts(course)
    library.build(course, texts, assets)
    manifest = files.manifest(course, texts, files.differing(course, texts, assets))
    manifest["bytes"] = (assets / "library.bin").stat().st_size
    (assets / "course.json").write_text(json.dumps(manifest), encoding="utf-8")
    npm("run", "bundle", "--", f"--outdir={assets}")

    # A new build has new addresses, so no browser mixes it with what it kept of an old one.
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(assets.iterdir())))
    assets = assets.rename(site / f"assets-{digest.hexdigest()[:10]}")
    for name, html in pages.render(course, manifest["files"], assets.name):
        (site / name).write_text(html, encoding="utf-8")
    (site / OURS).touch()


def main(folder: str = str(WEB / "dist")) -> None:
    target = Path(folder).resolve()
    if target.exists() and any(target.iterdir()) and not (target / OURS).is_file():
        raise Problem(f"{target} holds something else than this site. Name another folder.")
    with tempfile.TemporaryDirectory() as draft:
        build(Course(WEB.parent), Path(draft))
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(draft, target)
    target.chmod(0o755)
    print(f'Wrote {target}. To read it:\n  uv run python -m http.server -b 127.0.0.1 -d "{target}"')


if __name__ == "__main__":
    terminal.use_utf8()
    try:
        main(*sys.argv[1:2])
    except Problem as problem:
        sys.exit(f"build: {problem}")
