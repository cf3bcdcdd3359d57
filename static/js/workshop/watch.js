// Draws a run again whenever the student's program has sent it more requests.

import { players } from "../player.js";

const POLL_MS = 700;

const panel = /** @type {HTMLElement} */ (document.querySelector(".connect"));
const status = /** @type {HTMLElement} */ (panel.querySelector("[data-status]"));
const instructions = /** @type {HTMLDetailsElement} */ (panel.querySelector("details"));
const { progress = "", folder = "" } = panel.dataset;
let drawn = Number(panel.dataset.requests);
// The step that this script last moved to. A busy program is already past it when the page arrives.
let followed = 0;

/** @param {string} text */
function say(text) {
  if (status.textContent !== text) status.textContent = text;
}

/**
 * A student who has stepped back to read stays there.
 * @param {number} steps
 * @returns {Promise<boolean>} Whether the page now has that many steps.
 */
async function redraw(steps) {
  const [player] = players;
  const following = player.step === player.last || player.step === followed;
  const step = following ? steps : Math.min(player.step ?? 0, steps);
  player.open(player.withPanels(`${folder}${step}/`), { refresh: true });
  await player.idle();
  if ((player.last ?? 0) < steps) return false;
  followed = following ? steps : -1;
  if (following) instructions.open = false;
  return true;
}

/** @returns {Promise<boolean>} Whether there is any point in asking again. */
async function look() {
  const response = await fetch(progress).catch(() => null);
  if (!response?.ok) {
    say(response ? await response.text() : "The server cannot be reached. Still trying.");
    return !response || response.status >= 500;
  }
  const { requests, steps } = await response.json();
  if (requests !== drawn && (await redraw(steps))) drawn = requests;
  say("Listening for your program");
  return true;
}

async function watch() {
  if (document.hidden || (await look())) setTimeout(watch, POLL_MS);
}

void watch();
