// Plays a file against runs that the server has opened. docs/dev/workshop-sandbox.md shows how to use it.

import { Unrepeatable } from "./python.js";

/** @typedef {{ token: string, path: string, replay: string, task: string, pastCrashes?: boolean }} Run */
/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal] It is looked at between rounds. Call `python.stop()` too, for code that is stuck.
 * @property {(run: Run) => void} [starting] What the run has printed so far is to be forgotten.
 * @property {(ended: Map<Run, import("./python.js").Played>, runs: Run[]) => void} [progress] With all that have ended.
 */

/** As many as the server takes in one batch. */
const AT_ONCE = 50;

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
  const { signal, starting, progress } = options;
  const sideBySide = code !== unrepeatable;
  await python.start();
  const runs = await open();
  const ended = new Map();
  try {
    for (const batch of batches(runs)) {
      signal?.throwIfAborted();
      const { pastCrashes = false } = batch[0];
      python.begin(code, batch, { sideBySide, pastCrashes }, (index) => batch[index] && starting?.(batch[index]));
      for (let round; (round = await python.playRound()); ) {
        signal?.throwIfAborted();
        for (const { index, ...played } of round) ended.set(batch[index], played);
        if (round.length) progress?.(ended, runs);
      }
      if (!pastCrashes && batch.some((run) => ended.get(run)?.traceback)) break;
    }
  } catch (error) {
    if (!(error instanceof Unrepeatable && sideBySide)) throw error;
    unrepeatable = code;
    return playRuns(python, code, open, options);
  }
  signal?.throwIfAborted();
  return runs;
}

/**
 * In order. A crash ends the playing, unless its run has `pastCrashes`, so no batch has both kinds.
 * @param {Run[]} runs
 */
function batches(runs) {
  /** @type {Run[][]} */
  const found = [];
  for (const run of runs) {
    const last = found.at(-1);
    if (last && last.length < AT_ONCE && last[0].pastCrashes === run.pastCrashes) last.push(run);
    else found.push([run]);
  }
  return found;
}
