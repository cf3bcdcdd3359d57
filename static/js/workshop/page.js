// What the exercise's page holds.

/**
 * @typedef {object} Exercise
 * @property {string} name
 * @property {string} [workshop] In homework, the name under which the workshop keeps the same exercise.
 * @property {string} starter
 * @property {{ name: string, title: string }[]} earlier The nearest first.
 * @property {string} open Where to ask for runs.
 * @property {string} mark Where to ask for their marks.
 * @property {import("./python.js").Runtime} runtime
 */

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

/** @type {Exercise} */
export const exercise = JSON.parse(part("exercise").textContent ?? "");
