"""Find langgraph releases in the user's package index. uv keeps an environment for each."""

import ast
import os
import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import uv
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from lessonkit.errors import Problem
from lessonkit.run.processes import kill
from lessonkit.run.runner import interrupted, isolated_environment

MOST_RELEASES = 60  # in one run
UV_LIMIT = 600  # seconds for one call of uv
OFFLINE = re.compile(r"network was disabled|[Nn]etwork connectivity is disabled")
REFUSED = re.compile(r"\b40[13] (Unauthorized|Forbidden)")
UNREACHABLE = re.compile(r"Failed to fetch(?!.*404 Not Found)|Request failed|could not be queried")


class Uninstallable(Exception):
    """The index has the release, but it cannot be installed."""


def parse(spec: str) -> Version | SpecifierSet | None:
    """Read a SPEC as one version or a range. None is the latest."""
    if spec == "latest":
        return None
    with suppress(InvalidVersion):
        return Version(spec.removeprefix("=="))
    with suppress(InvalidSpecifier):
        if len(allowed := SpecifierSet(spec)):
            return allowed
    raise Problem(f'{spec!r} is not a SPEC. Give a version (1.3.0), latest, or a range (">=1.3").')


def pip_index() -> str | None:
    """Ask pip for its index, which uv does not read itself."""
    pip = (
        shutil.which("pip", path=Path(sys.executable).parent)
        or shutil.which("pip")
        or shutil.which("pip3")
    )
    if "PIP_INDEX_URL" in os.environ or not pip:
        return os.environ.get("PIP_INDEX_URL")
    listing = subprocess.run([pip, "config", "list"], capture_output=True, text=True, check=False)
    settings = dict(line.split("=", 1) for line in listing.stdout.splitlines() if "=" in line)
    url = settings.get("install.index-url") or settings.get("global.index-url")
    return url and str(ast.literal_eval(url))


class Releases:
    def __init__(self, course_root: Path) -> None:
        self.cwd, self.variables = course_root, isolated_environment()
        # These environments keep their own bytecode, and see no other packages.
        for name in ("PYTHONDONTWRITEBYTECODE", "PYTHONPATH", "PYTHONHOME", "VIRTUAL_ENV"):
            self.variables.pop(name, None)
        if folder := os.environ.get("LESSON_CACHE_DIR"):
            self.variables["UV_CACHE_DIR"] = os.path.abspath(folder)
        is_default = "--index-url https://pypi.org/simple" in self._compile("", "--emit-index-url")
        if is_default and (url := pip_index()):
            self.variables["UV_DEFAULT_INDEX"] = url

    def matching(self, specs: list[str]) -> list[Version]:
        """Return the releases that the SPECs stand for, oldest first."""
        wanted = [parse(spec) for spec in specs]
        with ThreadPoolExecutor() as pool:
            found = list(pool.map(self._matching, wanted))
        for spec in (spec for spec, versions in zip(specs, found, strict=True) if not versions):
            raise Problem(f"the package index has no langgraph {spec}. Try: lesson versions latest")
        if (
            len(every := sorted({version for versions in found for version in versions}))
            > MOST_RELEASES
        ):
            raise Problem(f"that is more than {MOST_RELEASES} releases. Narrow the range.")
        return every

    def _matching(self, wanted: Version | SpecifierSet | None) -> list[Version]:
        if isinstance(wanted, Version):
            return [wanted] if self._newest(f"=={wanted}", named=True) else []
        versions = [self._newest(str(wanted or ""))]
        # Step down through a range. uv then applies the index's rules on yanking.
        while wanted and versions[-1] and len(versions) <= MOST_RELEASES:
            versions.append(self._newest(f"{wanted},<{versions[-1]}"))
        return list(filter(None, versions))

    def _newest(self, constraint: str, *, named: bool = False) -> Version | None:
        try:
            pinned = self._compile(
                f"langgraph{constraint}", "--prerelease", "allow" if named else "disallow"
            )
        except Uninstallable as error:
            if "No solution found" not in str(error):
                raise Problem(f"uv could not look up langgraph: {error}") from None
            # A release for other Pythons exists all the same. Installing it will say why it fails.
            return Version(constraint[2:]) if named and "Python" in str(error) else None
        found = re.search(r"(?m)^langgraph==(\S+)", pinned)
        return Version(found[1]) if found else None

    def _compile(self, requirement: str, *options: str) -> str:
        arguments = ["pip", "compile", "-", "--no-deps", "--no-header", "--no-annotate", *options]
        return self._uv(*arguments, "--python", sys.executable, given=requirement)

    def interpreter(self, version: Version) -> list[str]:
        """Install a release, unless uv has it. Return the command that starts Python with it."""
        # Python compiles just the modules that are imported, which is quicker.
        run = [
            "run",
            "--no-project",
            "--isolated",
            "--no-compile-bytecode",
            "--python",
            sys.executable,
        ]
        run += ["--with", f"langgraph=={version}"]
        try:
            self._uv("--offline", *run, "python", "-S", "-c", "")  # quick, if uv has it all
        except (Problem, Uninstallable):
            self._uv(*run, "python", "-S", "-c", "")
        return [uv.find_uv_bin(), "--quiet", "--offline", *run, "python"]

    def _uv(self, *arguments: str, given: str = "") -> str:
        process = subprocess.Popen(
            [uv.find_uv_bin(), "--quiet", "--color", "never", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self.cwd,
            env=self.variables,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        )
        deadline, unsent = time.monotonic() + UV_LIMIT, [given]
        try:
            while not interrupted.is_set():
                if time.monotonic() > deadline:
                    raise Problem(f"uv did not finish in {UV_LIMIT} seconds. Check the network.")
                with suppress(subprocess.TimeoutExpired):
                    stdout, stderr = process.communicate(unsent.pop() if unsent else None, 0.2)
                    break
            else:
                raise KeyboardInterrupt
        finally:
            kill(process)
        if not process.returncode:
            return stdout
        reason = " ".join(stderr.split()).removeprefix("error: ")
        if OFFLINE.search(reason):
            raise Problem("uv is set to work offline, and has not cached this. Go online.")
        if refusal := REFUSED.search(reason):
            raise Problem(
                f"the package index refused access ({refusal[0]}). Check the credentials that uv "
                "or pip has for it."
            )
        if UNREACHABLE.search(reason):
            cause = re.sub(r"\w+://\S+", "the index", reason.rpartition("cause: ")[2])[:120]
            raise Problem(f"the package index cannot be reached ({cause}). Check the network.")
        raise Uninstallable(re.sub(r"(?<=://)[^/\s]*@", "", reason)[:500])
