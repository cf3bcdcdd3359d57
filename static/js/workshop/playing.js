// Plays a file against runs that the server has opened. docs/dev/workshop-sandbox.md shows how to use it.

import { Unrepeatable } from "./python.js";

/** @typedef {{ token: string, path: string, replay: string, task: string }} Run */
/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal] It is looked at between rounds. Call `python.stop()` too, for code that is stuck.
 * @property {boolean} [pastCrashes] Whether the runs after one that crashed are played too.
 * @property {(run: Run) => void} [starting] What the run has printed so far is to be forgotten.
 * @property {(ended: Map<Run, import("./python.js").Played>, runs: Run[]) => void} [progress] With all that have ended.
 */

/** The latest code that could not be played side by side. @type {string | null} */
let unrepeatable = null;

/**
 * @param {import("./python.js").Python} python
 * @param {string} code
 * @param {() => Promise<Run[]>} open Called a second time if the code turns out to need its runs one by one.
 * @param {Options} [options]
 * @returns {Promise<Run[]>} The runs for the server to mark.
 */
export async function playRuns(python, code, open, options = {}) {
  const { signal, pastCrashes = false, starting, progress } = options;
  const sideBySide = code !== unrepeatable;
  await python.start();
  const runs = await open();
  const ended = new Map();
  signal?.throwIfAborted();
  python.begin(code, runs, { sideBySide, pastCrashes }, (index) => runs[index] && starting?.(runs[index]));
  try {
    for (let round; (round = await python.playRound()); ) {
      signal?.throwIfAborted();
      for (const { index, ...played } of round) ended.set(runs[index], played);
      if (round.length) progress?.(ended, runs);
    }
  } catch (error) {
    if (!(error instanceof Unrepeatable && sideBySide)) throw error;
    unrepeatable = code;
    return playRuns(python, code, open, options);
  }
  signal?.throwIfAborted();
  return runs;
}
