"""Turn the lesson's Markdown into the site's pages."""

import json
import re
from collections.abc import Collection, Iterator
from html import escape
from itertools import pairwise
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

import pictures
from lessonkit.check.text import Text
from lessonkit.course import Course, shown
from lessonkit.errors import Problem
from lessonkit.words import language_of, say, speaking
from site_words import WORDS

TEMPLATE = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))


def render(course: Course, files: Collection[str], assets: str) -> Iterator[tuple[str, str]]:
    """Yield each page's name and HTML. The first lesson's README is the index."""
    text = Text.read(course)
    paths = [path for path in course.lesson_pages() if path in text.pages]
    home = f"{paths[0].parent.name}-README"
    names = {
        p: shown(p, course.root).replace("/", "-").replace(home, "index")[:-2] + "html"
        for p in paths
    }
    pages = {}
    for path in paths:
        with speaking(language_of(path)):
            pages[path] = _Page(text, path, names, files)
    for path, page in pages.items():
        language = language_of(path)
        # A page with no translation is offered in English.
        others = [
            one
            for one in paths
            if language_of(one) in (language, "en")
            and one.with_suffix(f".{language}.md") not in paths
            and not names[one].startswith("index.")
            and one != path
        ]
        with speaking(language):
            words = {key: say(sentence) for key, sentence in WORDS.items()}
            yield (
                names[path],
                TEMPLATE.substitute(
                    {key: escape(sentence) for key, sentence in words.items()},
                    language=language,
                    assets=assets,
                    home=f"index.{language}.html".replace(".en.", "."),
                    text=page.html,
                    title=escape(page.headings[0][2]),
                    headings="".join(
                        f'<a class="{tag}" href="#{anchor}">{escape(title)}</a>'
                        for tag, anchor, title in page.headings[1:]
                    ),
                    pages="".join(
                        f'<a href="{names[one]}">{escape(pages[one].headings[0][2])}</a>'
                        for one in others
                    ),
                    words=escape(json.dumps(words, ensure_ascii=False)),
                ),
            )


class _Page:
    def __init__(
        self, text: Text, path: Path, names: dict[Path, str], files: Collection[str]
    ) -> None:
        self.root, self.path, self.names, self.files = text.course.root, path, names, files
        self.scripts = {q.block.opening: q.script for q in text.quotes if q.page == path}
        self.headings: list[tuple[str, str, str]] = []
        parser = MarkdownIt("commonmark").enable("table")
        parser.add_render_rule("fence", lambda _, tokens, n, *__: self.fence(tokens[n]))
        tokens = parser.parse(text.pages[path].removeprefix("\ufeff"))
        for token, following in pairwise(tokens):
            if token.type == "heading_open":
                self.heading(token, following.content.replace("`", ""))
            for link in (child for child in token.children or () if child.type == "link_open"):
                link.attrSet("href", self.address(str(link.attrs["href"])))
        self.html: Any = parser.renderer.render(tokens, parser.options, {})

    def heading(self, token: Token, title: str) -> None:
        """Give it the anchor that GitHub does."""
        anchor = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
        if all(anchor != known for _, known, _ in self.headings):
            token.attrSet("id", anchor)
            self.headings += [(token.tag, anchor, title)] * (token.tag in ("h1", "h2"))

    def address(self, link: str) -> str:
        name, mark, anchor = link.partition("#")
        if not name or "://" in name:
            return link
        target = (self.path.parent / unquote(name)).resolve()
        if target in self.names:
            return self.names[target] + mark + anchor
        inside = shown(target, self.root)
        for file in (file for file in self.files if f"{file}/".startswith(f"{inside}/")):
            return f"#open={quote(file)}"
        raise Problem(f"{shown(self.path)} links to {link}, which the site does not have.")

    def fence(self, token: Token) -> str:
        if token.info == "mermaid":
            return pictures.svg(token.content)
        code, caption = escape(token.content), ""
        if token.info == "python":
            code = highlight(token.content, PythonLexer(), HtmlFormatter(nowrap=True))
        if token.info in ("sh", "bash", "powershell"):
            caption = f'<figcaption class="faint">{escape(say("Only for a terminal"))}</figcaption>'
        elif script := token.map and self.scripts.get(token.map[0]):
            file = shown(script, self.root)
            line = f"&amp;find={quote(token.content.partition(chr(10))[0])}" * (
                token.info == "python"
            )
            label = say("Open {file}", file=script.name)
            caption = (
                f'<figcaption><a href="#open={quote(file)}{line}">{escape(label)}</a></figcaption>'
            )
        return (
            f'<figure class="{escape(token.info)}">{caption}<pre tabindex="0">{code}</pre></figure>'
        )
