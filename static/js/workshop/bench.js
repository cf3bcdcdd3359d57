// Run and Check. The server opens runs, the worker plays them, and the server marks its own record.

import { Code } from "./code.js";
import { exercise, part, say } from "./page.js";
import { playRuns } from "./playing.js";
import { Python } from "./python.js";
import { Outage, post } from "./requests.js";
import { clearReplay, MOST_PRINTED, revealResult, showAnswer, showOutput, showPane, showReplay } from "./results.js";

/** @typedef {import("./results.js").Output} Output */
/** @typedef {import("./playing.js").Run} Run */

const BETWEEN_MARKS_MS = 500;
/** A busy server is left alone for this many times as long as it took to answer. */
const PATIENCE = 5;

/** @returns {Output} */
const blank = () => ({ printed: "", traceback: "", line: 0 });
/** @type {Output} Of the run that is being played. */
let output = blank();
/** @type {{ text: string, outputs: Map<string, Output> }} The code last tried, by each run's token. */
let tried = { text: "", outputs: new Map() };
/** @type {AbortController | null} */
let busy = null;
/** Run shows each print as it comes. Check shows those of the case that is opened. */
let liveOutput = false;
let drawing = 0;
/** Where to open a run again for the real model. It is set for one attempt, by that button alone. */
let reopening = "";
/** @type {Promise<Error | null>} Settles when the attempt in hand has ended, with what went wrong. */
let idle = Promise.resolve(null);

export const code = new Code({ run: () => attempt(run), check: () => part("check").click() });
const python = new Python(exercise.runtime, {
  loading: (fraction) => showStatus(fraction < 1 ? "Loading Python…" : "Starting Python…", fraction),
  ready: () => showStatus("Python is ready"),
  failed(cause) {
    showStatus("Python is not running");
    say("trouble", cause);
  },
  printed(text) {
    // The worker keeps to the limit too, unless the code has got round it.
    if (output.printed.length < 2 * MOST_PRINTED) output.printed += text.slice(0, 2 * MOST_PRINTED);
    if (liveOutput && !drawing) {
      drawing = requestAnimationFrame(() => {
        drawing = 0;
        showOutput(output);
      });
    }
  },
});

/**
 * @param {string} text
 * @param {number} [fraction] At 1, the bar shows that nobody knows how long is left.
 */
function showStatus(text, fraction) {
  const bar = part("bar");
  if (part("status").textContent !== text) say("status", text);
  bar.hidden = fraction === undefined;
  if (fraction === 1) bar.removeAttribute("value");
  else bar.setAttribute("value", String(fraction ?? 0));
}

/**
 * @param {() => Promise<{ runs: Run[] }>} open
 * @param {AbortSignal} signal
 * @param {(ended: number, runs: Run[]) => void} [progress]
 */
function play(open, signal, progress) {
  return playRuns(python, tried.text, async () => (await open()).runs, {
    signal,
    starting: ({ token }) => tried.outputs.set(token, (output = blank())),
    progress(ended, runs) {
      ended.forEach((played, { token }) => Object.assign(tried.outputs.get(token) ?? {}, played));
      progress?.(ended.size, runs);
    },
  });
}

/** @param {Run[]} runs */
const tokensOf = (runs) => runs.map(({ token }) => token);

/**
 * Shows the marks of the cases that have ended, one request at a time. They are only a foretaste,
 * so a failure is left for the last marking to report.
 * @param {AbortSignal} over
 * @returns {(runs: Run[]) => Promise<void>}
 */
function marksSoFar(over) {
  /** @type {Run[] | null} */
  let wanted = null;
  let asking = false;
  return async (runs) => {
    wanted = runs;
    if (asking) return;
    asking = true;
    while (wanted && !over.aborted) {
      const asked = { runs: tokensOf(wanted), so_far: true };
      wanted = null;
      const began = performance.now();
      const marks = await post(exercise.mark, asked, over).catch(() => null);
      if (marks && !over.aborted) showMarks(marks.html);
      const pause = Math.max(BETWEEN_MARKS_MS, PATIENCE * (performance.now() - began));
      await new Promise((resume) => setTimeout(resume, pause));
    }
    asking = false;
  };
}

/** @param {string} html */
function showMarks(html) {
  part("marks").innerHTML = html;
  part("nothing-yet").hidden = Boolean(html);
  if (html) showPane("result");
}

/**
 * @param {string} token
 * @param {string} address
 */
async function show(token, address) {
  const shown = tried.outputs.get(token) ?? blank();
  showOutput(shown);
  showAnswer(shown);
  if (code.text === tried.text) code.editor.markError(shown.line, shown.traceback.trim().split("\n").at(-1) ?? "");
  await showReplay(address, (line) => code.editor.markRunning(code.text === tried.text ? line : 0));
}

/** @param {AbortSignal} signal */
export async function run(signal) {
  showStatus("Running…");
  const open = async () => {
    const opened = await post(exercise.open, { check: false }, signal);
    return reopening ? post(reopening.replace("TOKEN", opened.runs[0].token), {}, signal) : opened;
  };
  const runs = await play(open, signal);
  await show(runs[0].token, runs[0].replay);
  return output.traceback ? "Your code raised an error" : "Your code ran";
}

/**
 * @param {AbortSignal} signal
 * @param {{ open: string, mark: string }} addresses Where to ask for the runs, and for their marks.
 */
export async function check(signal, addresses = exercise) {
  showStatus("Checking…", 0);
  const over = new AbortController();
  const showSoFar = marksSoFar(over.signal);
  let marks;
  try {
    const open = () => post(addresses.open, { check: true }, signal);
    const runs = await play(open, signal, (ended, all) => {
      showStatus("Checking…", ended / all.length);
      if (ended < all.length) showSoFar(all);
    });
    marks = await post(addresses.mark, { runs: tokensOf(runs) }, signal);
  } finally {
    over.abort();
    showMarks(marks?.html ?? "");
  }
  if (marks.passed) recordPass();
  else if (marks.token) await show(marks.token, marks.replay);
  return marks.passed ? "Passed" : "Not passed yet";
}

function recordPass() {
  code.draft.passed(tried.text);
  const heading = part("heading");
  heading.toggleAttribute("data-solved", true);
  dispatchEvent(new Event("loopwalk:solved"));
  heading.toggleAttribute("data-solved", false);
}

/** @param {AbortController | null} controller */
function setBusy(controller) {
  busy = controller;
  for (const id of ["run", "check"]) part(id).ariaDisabled = busy ? "true" : null;
  if (!busy && document.activeElement === part("stop")) part("run").focus();
  part("stop").hidden = !busy;
}

/** @typedef {(signal: AbortSignal) => Promise<string>} Action It gives the status to end on. */

/**
 * Does nothing while another attempt is under way.
 * @param {Action} action
 */
export function attempt(action) {
  if (!busy) idle = perform(action, code.text);
}

/**
 * Waits for any attempt that is under way, and then tries this code in place of the editor's.
 * What goes wrong is shown, and also thrown.
 * @param {Action} action
 * @param {string} text
 */
export async function attemptNext(action, text) {
  while (busy) await idle;
  const failure = await (idle = perform(action, text));
  if (failure) throw failure;
}

/**
 * @param {Action} action
 * @param {string} text
 */
async function perform(action, text) {
  const controller = new AbortController();
  const { signal } = controller;
  setBusy(controller);
  tried = { text, outputs: new Map() };
  liveOutput = action === run;
  clear();
  try {
    await Promise.race([python.start(), new Promise((stopped) => (signal.onabort = stopped))]);
    signal.throwIfAborted();
    showStatus(await action(signal));
    if (!output.traceback || action !== run) revealResult();
    if (action === run) part("answer").scrollIntoView({ block: "nearest" });
    return null;
  } catch (error) {
    const failure = signal.aborted ? new Error("You stopped it.") : /** @type {Error} */ (error);
    showOutput(output);
    say("trouble", failure.message + (failure instanceof Outage ? " This is no mistake in your code." : ""));
    if (python.ready) showStatus("Python is ready");
    return failure;
  } finally {
    reopening = "";
    setBusy(null);
  }
}

function clear() {
  say("trouble", "");
  showOutput((output = blank()));
  showAnswer(output);
  code.editor.markError(0, "");
  code.editor.markRunning(0);
  showMarks("");
  clearReplay();
}

part("run").onclick = () => attempt(run);
const realButton = document.getElementById("run-real");
realButton?.addEventListener("click", () => {
  if (!busy) reopening = realButton.dataset.url ?? "";
  attempt(run);
});
part("stop").onclick = () => {
  busy?.abort();
  python.stop();
};
part("panes").addEventListener("click", (event) => {
  const control = /** @type {Element} */ (event.target).closest("[data-opens], [data-run]");
  const { opens, run: token } = /** @type {HTMLElement | null} */ (control)?.dataset ?? {};
  if (opens) showPane(opens);
  if (!token || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  show(token, control?.getAttribute("href") ?? "").catch((error) => say("trouble", error.message));
});
python.start();
