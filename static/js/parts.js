// The parts of a page, by their ids.

/** @param {string} id */
export function part(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * Shows a part with this text, or hides it if there is none.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  Object.assign(part(id), { textContent: text, hidden: !text });
}
