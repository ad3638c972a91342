// The page's words. Its elements are made as the run page's are, so a string is always text.
import { filled } from "../../src/lessonkit/report/assets/dom.js";

export { button, byId, fill, make } from "../../src/lessonkit/report/assets/dom.js";

const words = JSON.parse(document.body.dataset.words);
export const word = (id, values = {}) => filled(words[id], values);
