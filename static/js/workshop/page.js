// What the exercise's page holds.

import { part } from "../parts.js";

export { part, say } from "../parts.js";

/**
 * @typedef {object} Exercise
 * @property {string} name
 * @property {string} [workshop] In homework, the name under which the workshop keeps the same exercise.
 * @property {string} starter
 * @property {string} [origin] What to say of the starter.
 * @property {string} [solves] The title of the exercise whose model solution the starter is.
 * @property {{ name: string, title: string }[]} earlier The nearest first.
 * @property {string} open Where to ask for runs.
 * @property {string} mark Where to ask for their marks.
 * @property {import("./python.js").Runtime} runtime
 */

/** @type {Exercise} */
export const exercise = JSON.parse(part("exercise").textContent ?? "");
