"""Bring the Russian catalogue up to date with the source, and compile it.

    uv run --group maintain python tests/catalogue.py

Run it after changing a sentence. Translate what it lists, in lessonkit.po, and run it again.
"""

import ast
import io
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = ROOT / "src/lessonkit"
PO = PACKAGE / "locale/ru/LC_MESSAGES/lessonkit.po"


def sentences():
    """Return what the source passes to say(), later() and, as pairs, to say_n()."""
    found = []
    for path in sorted(
        [*PACKAGE.rglob("*.py"), *ROOT.glob("web/*.py"), *ROOT.glob("web/python/*.py")]
    ):
        calls = [
            node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)
        ]
        for call in sorted(calls, key=lambda call: call.lineno):
            match ast.unparse(call.func).removeprefix("words."), call.args:
                case "say" | "later", [ast.Constant(sentence), *_]:
                    found.append(sentence)
                case "say_n", [ast.Constant(one), ast.Constant(many), *_]:
                    found.append((one, many))
    return list(dict.fromkeys(found))


def updated():
    """Return the catalogue, with just the source's sentences, and the bytes of its .po and .mo."""
    from babel.messages import Catalog, mofile, pofile

    old = pofile.read_po(io.BytesIO(PO.read_bytes()))
    new = Catalog(
        "ru",
        project="lessonkit",
        fuzzy=False,
        header_comment="",
        creation_date=old.creation_date,
        revision_date=old.creation_date,
    )
    for sentence in sentences():
        new.add(sentence, old[sentence].string if sentence in old else None).flags.clear()
    po, mo = io.BytesIO(), io.BytesIO()
    pofile.write_po(po, new, width=100)
    mofile.write_mo(mo, new)
    return new, po.getvalue(), mo.getvalue()


if __name__ == "__main__":
    catalogue, po, mo = updated()
    PO.write_bytes(po)
    PO.with_suffix(".mo").write_bytes(mo)
    for message in catalogue:
        if not (all(message.string or [""]) if message.pluralizable else message.string):
            print("To translate:", message.id)
