// What report/page.py put into the page.
import { byId, filled } from "./dom.js";

export const data = JSON.parse(byId("data").textContent);
export const word = (id, values = {}) => filled(data.words[id], values);
