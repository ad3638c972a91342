// The file in hand: opening, saving, resetting and running it.
import * as editor from "./editor.js";
import { showMenu } from "./menu.js";
import { button, byId, fill, make, word } from "./page.js";
import { ask, stop } from "./python.js";
import * as results from "./results.js";
import { keep, reset, undoReset, workOn, write } from "./work.js";

let course;
let file;
let isRunning = false;

const canRun = () => file.use === "run" || file.use === "grade";
/** An edit runs under the path of the edition that it was made in. */
const current = () => workOn(file.work).edit ?? { path: file.path, text: file.text };

function showButtons() {
  const { edit, setAside } = workOn(file.work);
  const isStopFocused = document.activeElement === byId("stop");
  byId("run").disabled = !canRun();
  byId("stop").disabled = !isRunning;
  byId("reset").disabled = !edit;
  byId("undoReset").hidden = !setAside?.length;
  if (isStopFocused && !isRunning) byId("run").focus();
}

function save() {
  const wasPassed = workOn(file.work).passed;
  keep(file.work, { edit: { path: current().path, text: editor.text() }, passed: undefined });
  showButtons();
  if (wasPassed) showMenu(course, file.path);
}

function show() {
  editor.load(current().text, { isReadOnly: !canRun(), onEdit: save, onRun: () => void run() });
  showButtons();
  showMenu(course, file.path);
}

function showUnrun() {
  const note = { differs: "differs", read: "readOnly" }[file.use] ?? "keys";
  results.clear(make("p", `faint ${note}`, word(note)));
  results.setPage("");
  byId("bench").classList.add("unrun");
  show();
}

export function open(path, find) {
  const known = Object.hasOwn(course.files, path) ? course.files[path] : { text: "", work: path, use: "run" };
  if (file?.path !== path) {
    stop();
    file = { ...known, path };
    write("open", file.work);
    const [title, task] = course.menu.tasks[path] ?? [];
    fill("task", title && make("p", "", make("strong", "", title), " ", task));
    showUnrun();
  }
  results.showTab(false);
  if (find) editor.goTo(editor.text().split("\n").indexOf(find) + 1, "start");
}

/** `change` is reset or undoReset. Its button may vanish, so the keyboard goes to the editor. */
function swap(change, event) {
  stop();
  change(file.work);
  showUnrun();
  editor.focusAfter(event);
}

function download() {
  const href = URL.createObjectURL(new Blob([editor.text()], { type: "text/x-python" }));
  Object.assign(make("a"), { href, download: file.path.split("/").at(-1) }).click();
}

function nextExercise() {
  const paths = Object.keys(course.menu.tasks);
  const at = paths.indexOf(file.path);
  const next = [...paths.slice(at), ...paths.slice(0, at)].find((path) => !workOn(path).passed);
  const go = (event) => [open(next), editor.focusAfter(event)];
  return next && button("primary", "", go, word("next", { name: course.menu.tasks[next][0] }));
}

function report(asked, ran, graded) {
  const problem = ran.problem ?? graded?.problem;
  if (problem) return [results.say(make("p", "warning", problem)), results.setPage("")];
  const notes = (graded ?? ran).notes.filter((note) => note.line);
  if (editor.text() === asked.text) {
    editor.mark(notes);
    for (const note of notes.filter((one) => one.severity === "error")) editor.goTo(note.line);
    if (graded?.passed) keep(file.work, { passed: true });
  }
  showMenu(course, file.path);
  const isSilent = byId("printed").hidden && make("p", "faint", word("nothingPrinted"));
  const isMeant = course.menu.examples.includes(file.path) && asked.text === file.text && ran.notes.length > 0;
  if (graded) results.say(results.verdictOf(graded), graded.passed && nextExercise());
  else results.say(isMeant && make("p", "faint", word("onPurpose")), ran.notes.map(results.noteOf), isSilent);
  results.setPage(graded?.page || ran.page);
  if (graded || ran.status) results.showTab(false);
}

async function run() {
  if (isRunning || !canRun()) return;
  const [asked, ranFile] = [{ path: current().path, text: editor.text() }, file];
  isRunning = true;
  byId("bench").classList.remove("unrun");
  showButtons();
  editor.mark([]);
  results.clear(make("p", "faint", word("running")));
  const ran = await ask({ action: "run", ...asked }, results.print);
  const graded = !ran.problem && file.use === "grade" ? await ask({ action: "grade", ...asked }) : null;
  isRunning = false;
  if (file === ranFile) report(asked, ran, graded);
  showButtons();
}

export function connect(given) {
  course = given;
  const actions = {
    run,
    download,
    stop: () => stop(),
    reset: (event) => swap(reset, event),
    undoReset: (event) => swap(undoReset, event),
    showOutput: () => results.showTab(false),
    showSteps: () => results.showTab(true),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
  byId("file").onchange = () => open(byId("file").value);
  // Another tab has saved, or this page comes back from the browser's history.
  const refresh = () => (current().text === editor.text() ? showMenu(course, file.path) : show());
  for (const event of ["storage", "pageshow"]) addEventListener(event, refresh);
}
