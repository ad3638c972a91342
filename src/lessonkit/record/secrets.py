"""Tell what is secret, and keep it out of the document."""

import json
import os
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

MASK = "•••"
SHORTEST = 4  # a shorter secret is hidden under its key, but not searched for in other text
WORD = r"pass(word|wd|phrase|code)|secret|credential"
KEY = "api|access|private|licen[cs]e|signing|encryption|auth|master|ssh|client|subscription"
LAST_WORD = rf"({WORD})s?|({KEY})_?keys?|pwd|pass|pin|token|auth|authorization|bearer|cookies?|jwt"
SECRET_NAME = re.compile(rf"(^|_)({LAST_WORD})(_\d+|_id|_value|_header)?$")
PLAIN_NAME = re.compile(r"(^|_)(first|second|last|next|bus|ski|day|boarding|map)_(pass|pin)$")
# name = "text", "name": "text", name == "text", getenv("name", "text") and the like
LITERAL = re.compile(
    r"""(?:(?:(?:get|getenv|setdefault)\(|[(\[]\s*\()["']([\w-]+)["'],|"""
    r"""(?<![\w-])([\w-]+)["']?\]?\s*(?::\s*[\w\[\]| ]+?\s*)?(?:[=!]?=|:))"""
    r"""\s*(?:\w+\()?[bfr]?(["'])(?=(.+?)\3)"""
)
URL_PASSWORD = re.compile(r"(://[^\s:/@]*:)([^\s/@]+)(?=@)")
# The fields of a document that hold the script's own text or values.
TEXT = {"value", "payload", "printed", "printed_before", "message", "code", "source", "thread"}


def is_secret(name: str, value: object) -> bool:
    """Is this named like a secret? password_hash is one; password_attempts, a number, is not."""
    match _likeness(name):
        case "sure":
            return True
        case "unless a number":
            return not issubclass(type(value), int | float)
        case "if it looks it":  # stripe_key, but not sort_key
            return type(value) is str and bool(re.fullmatch(r"(?=.*[\d-])\S{8,}", value[:200]))
    return False


@lru_cache(maxsize=4096)
def _likeness(name: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|\W+", "_", name).lower().strip("_")
    if SECRET_NAME.search(words) and not PLAIN_NAME.search(words):
        return "sure"
    if re.search(WORD, words):
        return "unless a number"
    return "if it looks it" if re.search(r"_key$|(^|_)token_|_dsn$|_pat$", words) else ""


def secret_variables() -> dict[str, str]:
    """Return the variables of the environment that hold a key or a token, and that secret."""
    found = {name: url[2] for name, v in os.environ.items() if (url := URL_PASSWORD.search(v))}
    named = {name: value for name, value in os.environ.items() if is_secret(name, value)}
    return found | {name: value for name, value in named.items() if name != "PWD"}


def without_passwords(text: str) -> str:
    return URL_PASSWORD.sub(rf"\1{MASK}", text) if "://" in text else text


def masked_code(code: str) -> str:
    """Mask each string that source code gives to, or compares with, a name like a secret's."""
    for found in reversed(list(LITERAL.finditer(code))):
        if is_secret(found[1] or found[2], found[4]):
            code = code[: found.start(4)] + MASK + code[found.end(4) :]
    return without_passwords(code)


def masked(data: Any, secrets: Iterable[str]) -> Any:
    """Mask these strings wherever they turn up in a document."""
    if not (secrets := {secret for secret in secrets if len(secret) >= SHORTEST}):
        return data
    whole = json.dumps(data)
    forms = {form for secret in secrets for form in (secret, repr(secret)[1:-1])}
    present = sorted((f for f in forms if json.dumps(f)[1:-1] in whole), key=len, reverse=True)
    if not present:
        return data
    # A short one may be part of an ordinary word.
    patterns = [re.escape(f) if len(f) >= 8 else rf"(?<!\w){re.escape(f)}(?!\w)" for f in present]
    pattern = re.compile("|".join(patterns))
    return rewritten(data, lambda text: pattern.sub(MASK, text))


def rewritten(data: Any, change: Callable[[str], str], is_text: bool = False) -> Any:
    """Return a document with the script's own text changed, and its structure as it was."""
    if isinstance(data, str):
        return change(data) if is_text else data
    if isinstance(data, list | tuple):
        return [rewritten(item, change, is_text) for item in data]
    if not isinstance(data, dict):
        return data
    fields = ("text", "keys", "items") if is_text and "form" in data else TEXT
    return {key: rewritten(item, change, key in fields) for key, item in data.items()}
