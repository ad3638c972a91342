// CodeMirror, set up for Python.
import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { keymap, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import { byId, word } from "./page.js";

const view = new EditorView({ parent: byId("editor") });
const lineAt = (number) => view.state.doc.line(Math.max(1, Math.min(number, view.state.doc.lines)));

export const text = () => view.state.doc.toString();

export function load(doc, { isReadOnly, onEdit, onRun }) {
  const run = () => onRun() ?? true;
  const extensions = [
    keymap.of([{ key: "Mod-Enter", run }, indentWithTab]),
    basicSetup,
    python(),
    indentUnit.of("    "),
    syntaxHighlighting(classHighlighter),
    lintGutter(),
    placeholder(word("empty")),
    EditorView.lineWrapping,
    EditorState.readOnly.of(isReadOnly),
    EditorView.contentAttributes.of({ "aria-label": `${word("editor")}. ${word("keys")}` }),
    EditorView.updateListener.of((update) => update.docChanged && onEdit()),
  ];
  view.setState(EditorState.create({ doc, extensions }));
  view.dispatch({ effects: EditorView.scrollIntoView(0) });
}

export function goTo(number, y = "center") {
  const { from } = lineAt(number);
  view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y }) });
}

export const focus = () => view.focus();
/** After a click by keyboard only. On a phone this would bring up the keys. */
export const focusAfter = (event) => event.detail || focus();

/** Underline lines, each given as {line, severity, message}. */
export function mark(notes) {
  const underlined = notes.map(({ line, ...note }) => {
    const { from, to, text: code } = lineAt(line);
    return { ...note, from: from + code.length - code.trimStart().length, to };
  });
  view.dispatch(setDiagnostics(view.state, underlined));
}
