// Plays handed-in code that no editor holds: at a press for an instructor, and at once for its student.

import { part } from "../parts.js";
import { playRuns } from "../workshop/playing.js";
import { Python } from "../workshop/python.js";
import { outlastOutage, post } from "../workshop/requests.js";

/** @typedef {{ open: string, mark: string }} HandIn */

/** @type {{ handIns: HandIn[], runtime: import("../workshop/python.js").Runtime }} */
const { handIns, runtime } = JSON.parse(part("to-play").textContent ?? "");
const ignore = () => {};
let hasTyped = false;
addEventListener("input", () => (hasTyped = true));

/**
 * Each has a Python of its own, so that one student's code cannot change how another's goes.
 * @param {HandIn} handIn
 */
async function play(handIn) {
  const python = new Python(runtime, { loading: ignore, ready: ignore, failed: ignore, printed: ignore });
  try {
    await python.start();
    const first = await post(handIn.open, {});
    const opened = [first];
    const runs = await playRuns(python, first.code, async () => (opened.pop() ?? (await post(handIn.open, {}))).runs);
    await post(handIn.mark, { runs: runs.map(({ token }) => token) });
  } finally {
    // After code that hung, a new worker is on its way, and must arrive before it can be ended.
    await python.started?.catch(ignore);
    python.end("Finished.");
  }
}

async function playAll() {
  const status = part("playing");
  /** @type {string[]} */
  const failures = [];
  for (const [index, handIn] of handIns.entries()) {
    const progress = `Playing ${index + 1} of ${handIns.length}…`;
    /** @param {string} cause */
    const waiting = (cause) => (status.textContent = `${progress} ${cause} This page will keep trying.`);
    status.textContent = progress;
    await outlastOutage(() => play(handIn), waiting).catch((error) => failures.push(error.message));
  }
  const { then } = status.dataset;
  if (then && !failures.length && !hasTyped) return location.assign(then);
  const ending = failures.length ? `${failures.length} of ${handIns.length} could not be played. ${failures[0]}` : "Finished.";
  status.textContent = then ? `${ending} Reload to see the marks.` : ending;
}

const button = document.getElementById("play");
if (!button) playAll();
button?.addEventListener("click", async () => {
  if (button.ariaDisabled) return;
  button.ariaDisabled = "true";
  await playAll();
  button.ariaDisabled = null;
});
