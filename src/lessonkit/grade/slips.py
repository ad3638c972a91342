"""Hints for the crashes that beginners meet most, whose own messages do not say what to do."""

import re

from lessonkit.record.document import Failure
from lessonkit.report import phrases
from lessonkit.words import later, say

UNKNOWN_NODE = r"^ValueError: .*unknown (?:node|target) [`']([^`']*)[`']"
# The first pattern that is found in "Type: message" decides.
HINTS = {
    r"^NameError": later("Is that name imported, and spelt so?"),
    r"^KeyError": later("Which keys does this function get? Is that one among them?"),
    r"^ModuleNotFoundError": later(
        "Your file is graded without the model answer, and with only the course's packages."
    ),
    r"'function' object is not iterable|unknown (node|target) .<function": later(
        "Give the node's name, in quotes, and not its function."
    ),
    r"unknown (node|target) .(END|START)\b": later(
        "START and END are constants. Write them without quotes."
    ),
    UNKNOWN_NODE: later("No node has that name. Is it spelt as in add_node?"),
    r"^TypeError: \w+ expected 2 arguments, got 0": later(
        "Give the reducer itself, with no brackets after it. LangGraph calls it."
    ),
    r"^TypeError: Too many arguments for .*Command": later(
        'The names go inside one Literal: Command[Literal["a", "b"]]'
    ),
    r"_edges?\(\) got an unexpected keyword argument 'defer'": later(
        "defer belongs to a node, not to an edge. Which call adds the node?"
    ),
    r"^TypeError: string indices must be integers": later(
        "That line reads a string as if it were a dict. If a Send started this node, what did it "
        "carry?"
    ),
}


def hint(error: Failure) -> str:
    found = (text for pattern, text in HINTS.items() if re.search(pattern, phrases.error(error)))
    return say(next(found, later("Compare that line with the one like it in the lesson.")))


def misspelt_line(error: Failure, source: str) -> tuple[int, str] | None:
    """compile() is what finds an unknown node. Return the line that names it."""
    name = re.search(UNKNOWN_NODE, phrases.error(error))
    lines = enumerate(re.split(r"\r\n?|\n", source), 1) if name else ()
    quoted = (f'"{name[1]}"', f"'{name[1]}'") if name else ()
    return next(((n, line.strip()) for n, line in lines if any(q in line for q in quoted)), None)
