// The only ways in which anything is put on a page. A string is always text.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(9).filter((child) => child || child === 0);

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  for (const child of present(children)) element.append(child);
  return element;
}

export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...present(children));
  return element;
}

export function fill(id, ...children) {
  byId(id).replaceChildren(...present(children));
  byId(id).hidden = !byId(id).childNodes.length;
}

/** `key` names a button across redraws, so that it keeps the keyboard's focus. */
export function button(className, key, action, ...children) {
  const element = make("button", className, ...children);
  element.type = "button";
  element.dataset.key = key;
  element.onclick = action;
  return element;
}

export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

export const filled = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);
