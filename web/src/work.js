// The reader's work, in localStorage. Under "lesson:1:work:" + a file's `work` name stands JSON:
//   {edit: {path, text}, passed: true, beforeReset: {path, text}}, with each field optional.
// `path` is the edition that was edited. A file that was never edited has no entry.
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

/** Return the names of all edited files, even those that this build no longer has. */
export function edited() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${PREFIX}work:`));
    return keys.map((key) => key.slice(`${PREFIX}work:`.length)).filter((name) => workOn(name).edit);
  } catch {
    return [];
  }
}
