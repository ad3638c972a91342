"""Find and replace the checked blocks of a Markdown page. Text in, text out."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

SHELLS = ("sh", "bash", "powershell")  # commands to type: these fences need no marker

MARKER = re.compile(r"<!--\s*([a-z]+):\s*(\S.*?)\s*-->")
LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")  # lines as Markdown counts them
PARSER = MarkdownIt("commonmark").disable("inline")


@dataclass(frozen=True)
class Block:
    """A fence, and the comment above it that says where its content comes from."""

    kind: str
    source: str  # what follows the colon
    content: str
    line: int  # of the marker, from 1
    opening: int  # index of the fence's first line
    closing: int  # index of its last line
    fence: str

    @property
    def marker(self) -> str:
        return f"<!-- {self.kind}: {self.source} -->"


@dataclass(frozen=True)
class Fault:
    """A place where a block would escape the check."""

    line: int
    message: str
    fix: str


def has_marker(text: str, kinds: Collection[str]) -> bool:
    """Does this hold a marker, or what was meant to be one?"""
    return bool(re.search(rf"<!--\s*(?:(?:{'|'.join(kinds)})\s*:|\w+:?\s*\S+\.py\b)", text, re.I))


def parse(text: str, kinds: Collection[str]) -> tuple[list[Block], list[Fault]]:
    found = list(_scan(PARSER.parse(text.removeprefix("\ufeff")), kinds))
    return (
        [item for item in found if isinstance(item, Block)],
        [item for item in found if isinstance(item, Fault)],
    )


def _scan(tokens: list[Token], kinds: Collection[str]) -> Iterator[Block | Fault]:
    remaining = iter(zip(tokens, [*tokens[1:], None], strict=False))
    for token, following in remaining:
        line = token.map[0] + 1 if token.map else 0
        content = token.content.strip()
        is_html = token.type == "html_block"
        if is_html and content.startswith("<!--") and following and following.type == "fence":
            next(remaining)
            yield _marked(content, line, following, kinds)
        elif is_html and (has_marker(content, kinds) or "```" in content):
            yield Fault(
                line,
                "a marker or fence here is not part of a block",
                "put the marker right above its fence, with a blank line before the marker",
            )
        elif token.type in ("fence", "code_block") and token.info.strip() not in SHELLS:
            yield Fault(
                line,
                "this block has no marker, so nothing checks it",
                "put a marker above it, such as <!-- output: SCRIPT --> or "
                "<!-- illustration: WHY IT CANNOT BE CHECKED -->",
            )


def _marked(comment: str, line: int, fence: Token, kinds: Collection[str]) -> Block | Fault:
    marker = MARKER.fullmatch(comment)
    if not marker or marker[1] not in kinds:
        return Fault(
            line,
            f"{comment} is not a marker",
            f"write <!-- KIND: SOURCE --> with {', '.join(kinds)}",
        )
    opening, end = fence.map or (0, 0)
    swallows_next = MARKER.search(fence.content) and fence.markup in fence.content
    if swallows_next or end - opening != len(LINE.findall(fence.content)) + 2:
        return Fault(line, "this block's fence is never closed", f"close it with {fence.markup}")
    source = " ".join(marker[2].split())
    return Block(marker[1], source, fence.content, line, opening, end - 1, fence.markup)


def replace(text: str, contents: dict[Block, str]) -> str:
    """Give blocks new content, and keep every other character of the page."""
    lines = LINE.findall(text)
    for block in sorted(contents, key=lambda block: -block.opening):
        opening, closing = lines[block.opening], lines[block.closing]
        indent = opening[: opening.index(block.fence)]
        newline = opening[len(opening.rstrip("\r\n")) :]
        fence = block.fence
        while fence in contents[block]:  # content that holds a fence needs a longer one
            fence += fence[0]
        lines[block.opening : block.closing + 1] = [
            opening.replace(block.fence, fence, 1),
            *(
                (indent + line if line else indent.rstrip()) + newline
                for line in contents[block].split("\n")[:-1]
            ),
            closing.replace(block.fence, fence, 1),
        ]
    return "".join(lines)
