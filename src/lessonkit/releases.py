"""Find langgraph releases in the user's package index, and keep an environment for each."""

import configparser
import hashlib
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs
import uv
from filelock import FileLock, Timeout
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.version import InvalidVersion, Version

from lessonkit.errors import Problem
from lessonkit.runner import interrupted, kill

MOST_RELEASES = 60  # in one run
MOST_KEPT = 20  # environments in the cache
FRESH_FOR = 24 * 60 * 60  # seconds. After this a release's companions are resolved again
UV_LIMIT = 600  # seconds for one call of uv
OFFLINE = re.compile(r"network was disabled|[Nn]etwork connectivity is disabled")
UNREACHABLE = re.compile(r"Failed to fetch(?!.*404 Not Found)|Request failed|could not be queried")


class Uninstallable(Exception):
    """The index has the release, but it cannot be installed."""


def cache_folder() -> Path:
    chosen = os.environ.get("LESSON_CACHE_DIR")
    folder = Path(chosen) if chosen else platformdirs.user_cache_path("lessonkit", appauthor=False)
    return folder.absolute() / "langgraph-environments"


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


def pip_index() -> dict[str, str]:
    """Return pip's index settings, as variables for uv, which does not read them itself."""
    name = "pip.ini" if sys.platform == "win32" else "pip.conf"
    files = [
        Path("/etc", name),
        platformdirs.site_config_path("pip", appauthor=False) / name,
        Path.home() / ".pip" / name,
        Path.home() / ".config" / "pip" / name,
        platformdirs.user_config_path("pip", appauthor=False, roaming=True) / name,
        Path(sys.prefix, name),
        Path(os.environ.get("PIP_CONFIG_FILE", os.devnull)),
    ]
    config = configparser.RawConfigParser()
    try:
        config.read(files, encoding="utf-8-sig")
    except (configparser.Error, UnicodeDecodeError):
        raise Problem("pip's configuration cannot be read. Check it: pip config debug") from None
    found = [os.environ.get("PIP_INDEX_URL")]
    for section in ("install", "global"):
        found += [config.get(section, key, fallback=None) for key in ("index-url", "index_url")]
    url = next(filter(None, found), None)
    return {"UV_INDEX_URL": url} if url else {}


def uv_has_index(folder: Path) -> bool:
    """Has the user told uv of an index, by a variable or in one of its configuration files?"""
    if {"UV_DEFAULT_INDEX", "UV_INDEX_URL", "UV_CONFIG_FILE"} & os.environ.keys():
        return True
    homes = [Path.home() / ".config", platformdirs.user_config_path(roaming=True), Path("/etc")]
    files = [home / "uv" / "uv.toml" for home in homes]
    files += [f / name for f in (folder, *folder.parents) for name in ("uv.toml", "pyproject.toml")]
    setting = re.compile(rb"(?m)^\s*(index-url\s*=|\[\[(tool\.uv\.)?index\]\])")
    return any(setting.search(file.read_bytes()) for file in files if file.is_file())


class Releases:
    def __init__(self, course_root: Path) -> None:
        self.cwd, self.cache = course_root, cache_folder()
        self.variables = os.environ | ({} if uv_has_index(course_root) else pip_index())
        self.cache.mkdir(parents=True, exist_ok=True)

    def matching(self, specs: list[str]) -> list[Version]:
        """Return the releases that the SPECs stand for, oldest first."""
        found: set[Version] = set()
        for spec, wanted in [(spec, parse(spec)) for spec in specs]:
            if isinstance(wanted, Version):
                is_cached = self._is_fresh(self._home(wanted))
                versions = [wanted if is_cached else self._newest(f"=={wanted}", named=True)]
            else:
                versions = [self._newest(str(wanted or ""))]
                # Step down through a range. uv then applies the index's rules on yanking.
                while wanted and versions[-1] and len(versions) <= MOST_RELEASES:
                    versions.append(self._newest(f"{wanted},<{versions[-1]}"))
            if not versions[0]:
                raise Problem(
                    f"the package index has no langgraph {spec}. Try: lesson versions latest"
                )
            found.update(filter(None, versions))
            if len(found) > MOST_RELEASES:
                raise Problem(f"that is more than {MOST_RELEASES} releases. Narrow the range.")
        return sorted(found)

    def _newest(self, constraint: str, *, named: bool = False) -> Version | None:
        arguments = ["pip", "compile", "-", "--no-deps", "--no-header", "--no-annotate"]
        arguments += ["--python", sys.executable, "--prerelease", "allow" if named else "disallow"]
        try:
            pinned = self._uv(*arguments, given=f"langgraph{constraint}")
        except Uninstallable as error:
            if "No solution found" not in str(error):
                raise Problem(f"uv could not look up langgraph: {error}") from None
            # A release for other Pythons exists all the same. Installing it will say why it fails.
            return Version(constraint[2:]) if named and "Python" in str(error) else None
        found = re.search(r"(?m)^langgraph==(\S+)", pinned)
        return Version(found[1]) if found else None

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
        if UNREACHABLE.search(reason):
            cause = re.sub(r"\w+://\S+", "the index", reason.rpartition("cause: ")[2])[:120]
            raise Problem(f"the package index cannot be reached ({cause}). Check the network.")
        raise Uninstallable(re.sub(r"(?<=://)[^/\s]*@", "", reason)[:500])

    def _home(self, version: Version) -> Path:
        indexes = sorted(
            item for item in self.variables.items() if re.search("INDEX|LINKS", item[0])
        )
        key = repr([sys.base_prefix, sys.version, indexes]).encode()
        return self.cache / f"{version}-{hashlib.sha256(key).hexdigest()[:8]}"

    def _is_fresh(self, home: Path) -> bool:
        ready = home / "ready"
        is_recent = ready.is_file() and time.time() - ready.stat().st_mtime < FRESH_FOR
        return is_recent and _python(home).exists()

    @contextmanager
    def environment(self, version: Version) -> Iterator[str]:
        """Yield an interpreter that has this release. No other run touches it meanwhile."""
        home = self._home(version)
        lock = FileLock(f"{home}.lock")
        while not lock.is_locked:
            if interrupted.is_set():
                raise KeyboardInterrupt
            with suppress(Timeout):
                lock.acquire(timeout=0.2)
        try:
            if not self._is_fresh(home):
                self._build(version, home)
            os.utime(home)  # for prune(): used just now
            yield str(_python(home))
        finally:
            lock.release()

    def _build(self, version: Version, home: Path) -> None:
        """Install in a folder of this run's own, and give it its name only once it is whole."""
        draft = home.with_name(f"{home.name}~{os.getpid()}")
        try:
            self._uv("venv", "--no-project", "--python", sys.executable, str(draft))
            # Python compiles just the modules that are imported, which is quicker.
            options = ["--no-compile-bytecode", "--python", str(_python(draft))]
            self._uv("pip", "install", *options, f"langgraph=={version}")
            (draft / "ready").touch()
            _remove(home)
            draft.rename(home)
        finally:
            _remove(draft)

    def prune(self) -> None:
        """Delete what interrupted runs left, and all but the environments last used."""
        folders = {}
        for folder in self.cache.iterdir():
            with suppress(OSError):  # another run may just have deleted it
                if folder.is_dir():
                    folders[folder] = folder.stat().st_mtime
        whole = sorted((f for f in folders if "~" not in f.name), key=folders.__getitem__)
        for folder in folders.keys() - whole[-MOST_KEPT:]:
            lock = FileLock(self.cache / f"{folder.name.partition('~')[0]}.lock")
            with suppress(Timeout), lock.acquire(timeout=0):
                _remove(folder)


def _python(home: Path) -> Path:
    return home / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def _remove(folder: Path) -> None:
    (folder / "ready").unlink(missing_ok=True)  # first, so that no run trusts what is left
    shutil.rmtree(folder, ignore_errors=True)
