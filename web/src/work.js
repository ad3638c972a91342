// The reader's work, in localStorage. Under "lesson:1:work:" + a file's `work` name stands JSON:
//   {edit: {path, text}, passed: true, setAside: [{edit, passed}, ...]}, with each field optional.
// `path` is the edition that was edited, and `setAside` all that Reset took away, the latest last.
// A file that was never edited has no entry.
import { byId } from "./page.js";

const PREFIX = "lesson:1:";
const unsaved = new Map(); // what the browser refused to store

export function read(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function write(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  byId("unsaved").hidden = !unsaved.size;
}

export const workOn = (name) => read(`work:${name}`) ?? {};
export const keep = (name, changes) => write(`work:${name}`, { ...workOn(name), ...changes });

export function reset(name) {
  const { edit, passed, setAside = [] } = workOn(name);
  write(`work:${name}`, { setAside: [...setAside, { edit, passed }] });
}

/** Bring back what was last set aside. The edit in hand joins the far end, so all come round again. */
export function undoReset(name) {
  const { edit, passed, setAside } = workOn(name);
  const rest = [...(edit ? [{ edit, passed }] : []), ...setAside.slice(0, -1)];
  write(`work:${name}`, { ...setAside.at(-1), setAside: rest });
}

/** Return the names of all edited files, even those that this build no longer has. */
export function edited() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}work:`));
    return keys.map((key) => key.slice(`${PREFIX}work:`.length)).filter((name) => workOn(name).edit);
  } catch {
    return [];
  }
}
