// What a run gave: its verdict, its output and its run page.
import { focus, goTo } from "./editor.js";
import { button, byId, fill, make, word } from "./page.js";

let html = ""; // the run page, until it is first looked at

export function showTab(isSteps) {
  byId("output").hidden = isSteps;
  byId("steps").hidden = !isSteps;
  byId("bench").classList.toggle("stepping", isSteps);
  byId("showOutput").setAttribute("aria-pressed", !isSteps);
  byId("showSteps").setAttribute("aria-pressed", isSteps);
  if (isSteps && html) {
    // A new frame each time: a used one may stay blank, and would add to the browser's history.
    byId("steps").replaceWith(Object.assign(byId("steps").cloneNode(), { srcdoc: html }));
    html = "";
  }
}

export function setPage(page) {
  html = page;
  byId("showSteps").disabled = !page;
  showTab(Boolean(page) && !byId("steps").hidden);
}

export function say(...parts) {
  fill("verdict", parts);
  byId("output").scrollTop = 0;
}

export function clear(...parts) {
  fill("printed");
  say(parts);
}

export function print(stream, text) {
  const last = byId("printed").lastChild;
  if (last?.className === stream) last.append(text);
  else byId("printed").append(make("span", stream, text));
  byId("printed").hidden = false;
}

const lineLink = (line) => button("link", "", () => [goTo(line), focus()], word("line", { n: line }));

export const noteOf = ({ line, severity, title }) =>
  make("p", severity === "error" ? "warning failed" : "warning", title, line && [" (", lineLink(line), ")"]);

export function verdictOf({ passed, heading, rows, learnt, marks, score, notes }) {
  const mark = ([status, sign, title]) => make("li", status, `${sign} ${title}`);
  const row = ([label, text]) => [make("dt", "", label), make("dd", label ? "" : "code", text)];
  return [
    make("h2", passed ? "passed" : "", heading, " ", notes[0]?.line && lineLink(notes[0].line)),
    learnt && make("p", "", learnt),
    make("dl", "", rows.map(row)),
    marks.length > 1 && make("ul", "", marks.map(mark)),
    marks.length > 1 && score && make("p", "faint", score),
  ];
}
