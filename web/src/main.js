// Tie the lesson's text to the editor beside it.
import { connect, open } from "./bench.js";
import { focusAfter } from "./editor.js";
import { byId } from "./page.js";
import { start } from "./python.js";
import { read } from "./work.js";

const language = document.documentElement.lang;
const showBench = (isShown) => document.body.classList.toggle("editing", isShown);
const isBenchInHistory = () => Boolean(history.state?.isEditing);

/** On a phone the editor covers the lesson, so Back must lead from it to the lesson. */
function enterBench() {
  if (byId("toEditor").offsetParent && !isBenchInHistory()) history.pushState({ isEditing: true }, "");
  showBench(true);
}

/** A Russian browser that arrives from elsewhere gets the Russian page. */
function greet() {
  const isNew = !document.referrer.startsWith(location.origin) && location.pathname.endsWith("/");
  if (isNew && !location.hash && navigator.language.startsWith("ru")) location.replace("index.ru.html");
}

/** Open the file that an address such as #open=PATH&find=LINE names. Return whether it names one. */
function follow(course, hash) {
  const parts = new URLSearchParams(hash.slice(1));
  if (!Object.hasOwn(course.files, parts.get("open"))) return false;
  open(parts.get("open"), parts.get("find"));
  return true;
}

function onClick(course, event) {
  if (!event.target.closest("#contents summary")) byId("contents").open = false;
  if (event.target.closest("#contents a")) showBench(false);
  const link = event.target.closest("main a");
  if (!link || event.ctrlKey || event.metaKey || !follow(course, link.hash)) return;
  event.preventDefault();
  enterBench();
  focusAfter(event);
}

function onKey(event) {
  if (event.key !== "Escape" || !byId("contents").open) return;
  byId("contents").open = false;
  byId("contents").firstElementChild.focus();
}

greet();
const manifest = await (await fetch(new URL("course.json", import.meta.url))).json();
const course = { files: manifest.files, menu: manifest[language] };
start(manifest.bytes);
connect(course);
byId("bench").hidden = false;
const isLinked = follow(course, location.hash);
showBench(isLinked || isBenchInHistory());
if (!isLinked) {
  const last = read("open");
  const first = new URLSearchParams(document.querySelector("figcaption a")?.hash.slice(1)).get("open");
  open(course.menu.examples.find((path) => course.files[path].work === last) ?? last ?? first ?? course.menu.blank);
}
addEventListener("click", (event) => onClick(course, event));
addEventListener("hashchange", () => follow(course, location.hash) && showBench(true));
addEventListener("popstate", () => showBench(isBenchInHistory()));
addEventListener("keydown", onKey);
byId("toEditor").onclick = enterBench;
byId("skip").onclick = () => [enterBench(), byId("file").focus()];
byId("toLesson").onclick = () => (isBenchInHistory() ? history.back() : showBench(false));
