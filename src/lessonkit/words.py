"""Sentences in the reader's language, from the catalogues in locale/."""

import gettext
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ru")
_chosen: ContextVar[str] = ContextVar("language", default="")


def language_of(page: Path) -> str:
    """Return the language of a page: README.ru.md is Russian."""
    named = page.stem.rpartition(".")[2]
    return named if named in LANGUAGES else "en"


def language() -> str:
    return _chosen.get() or default_language()


def default_language() -> str:
    """Return the language of LESSON_LANG or, failing that, Russian where the system's is."""
    names = ("LESSON_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    named = next(filter(None, map(os.environ.get, names)), "")
    if not named and sys.platform == "win32":
        import ctypes

        return "ru" if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == 0x19 else "en"
    return "ru" if named[:2].lower() == "ru" else "en"


def choose(name: str) -> None:
    _chosen.set(name)


@contextmanager
def speaking(name: str) -> Iterator[None]:
    token = _chosen.set(name)
    try:
        yield
    finally:
        _chosen.reset(token)


@cache
def catalogue(name: str) -> gettext.NullTranslations:
    folder = os.path.join(os.path.dirname(__file__), "locale")
    return gettext.translation("lessonkit", folder, [name], fallback=True)


def say(sentence: str, /, **values: object) -> str:
    """Translate a whole sentence, and fill in its {names}."""
    return _filled(catalogue(language()).gettext(sentence), values)


def say_n(one: str, many: str, n: int, /, **values: object) -> str:
    """The same, for a sentence whose form depends on the number {n}."""
    return _filled(catalogue(language()).ngettext(one, many, n), values | {"n": n})


def later(sentence: str) -> str:
    """Mark a sentence for the catalogue. It goes through say() when it is used."""
    return sentence


def _filled(sentence: str, values: dict[str, object]) -> str:
    numbers = {name: number(value) for name, value in values.items() if type(value) is int}
    return sentence.format_map(values | numbers) if values else sentence


def number(n: int) -> str:
    return f"{n:,}" if language() == "en" else f"{n:,}".replace(",", "\xa0")


def listed(items: Iterable[object], most: int = 6) -> str:
    """Join items as "a, b and c"."""
    names = [str(item) for item in items]
    if len(names) > most:
        names[most - 1 :] = [say("{n} more", n=len(names) - most + 1)]
    if len(names) < 2:
        return "".join(names)
    return say("{first} and {last}", first=", ".join(names[:-1]), last=names[-1])


def copies(name: str, n: int) -> str:
    return name if n == 1 else f"{name} x {number(n)}"


def count(n: int, noun: str) -> str:
    """Count things, for the instructor's commands, which speak only English."""
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def clip(text: str, room: int) -> str:
    return text if len(text) <= room else text[: max(room, 2) - 1] + "…"


def last_line(text: str) -> str:
    """Return the last line that says something: of a traceback, the error."""
    return text.strip().rpartition("\n")[2]
