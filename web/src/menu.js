// The list of files, and the progress through the exercises.
import { byId, fill, make, word } from "./page.js";
import { edited, workOn } from "./work.js";

const fileName = (path) => path.split("/").at(-1);
const folderName = (path) => path.split("/").at(-2);
const exerciseName = (path) => (path.includes("/drills/") ? folderName(path) : word("final"));
const otherName = (path) => `${fileName(path)} (${folderName(path)})`;

function group(id, paths, name) {
  const options = paths.map((path) => new Option(name(path), path));
  return paths.length > 0 && Object.assign(make("optgroup", "", options), { label: word(id) });
}

export function showMenu({ files, menu }, open) {
  const exercises = Object.keys(menu.tasks);
  const listed = [...menu.examples, ...exercises, ...menu.data, menu.blank];
  const isListed = (path) => listed.some((one) => one === path || files[one].work === path);
  const others = [...new Set([open, ...edited()])].filter((path) =>
    path === open ? !listed.includes(path) : !isListed(path),
  );
  const solved = exercises.filter((path) => workOn(path).passed);
  fill(
    "file",
    group("examples", menu.examples, fileName),
    group("exercises", exercises, (path) => `${solved.includes(path) ? "✓" : "·"} ${exerciseName(path)}`),
    group("others", [menu.blank, ...others], (path) => (path === menu.blank ? word("blank") : otherName(path))),
    group("data", menu.data, fileName),
  );
  byId("file").value = open;
  fill("solved", word("solved", { done: solved.length, total: exercises.length }));
  for (const link of document.querySelectorAll('main a[href^="#open="]')) {
    link.classList.toggle("solved", solved.includes(link.hash.slice("#open=".length)));
  }
}
