// What came of a run: what it returned and printed, its traceback, and its replay.

import { Player, players } from "../player.js";
import { part, say } from "./page.js";
import { ask } from "./requests.js";

/** @typedef {import("./python.js").Played & { printed: string }} Output */

export const MOST_PRINTED = 20_000;
const PLAYER = "own-run";

// Where it has no pane of its own, it would push the run far below the editor.
for (const each of part("reference").querySelectorAll("details")) each.open = Boolean(part("pane-switch").offsetParent);

/** @param {string} name */
export function showPane(name) {
  part("panes").dataset.pane = name;
  for (const button of part("panes").querySelectorAll("[data-opens]")) {
    button.ariaPressed = String(button.getAttribute("data-opens") === name);
  }
  players[0]?.paint();
}

/** On a phone it is below the editor. Beside the editor, the page may have been scrolled past it. */
export function revealResult() {
  const { top } = part("result").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) scrollBy(0, top - innerHeight / 5);
}

/** @param {Output} output */
export function showOutput({ printed, traceback }) {
  say("printed", printed);
  say("traceback", traceback);
  const box = part("output");
  box.hidden = !(printed || traceback);
  box.scrollTop = box.scrollHeight;
}

/** @param {Output} output */
export function showAnswer({ answer, printed }) {
  const { text, error, reply } = answer ?? {};
  const returned = text ? "Returned" : `Returned ${text === null ? "None" : "an empty string"}`;
  part("answer").hidden = text === undefined && !error;
  part("answer").classList.toggle("raised", Boolean(error));
  say("answer-name", error ? "Error" : returned);
  say("answer-text", String(error || text || `So there is no answer. ${advice(reply, printed)}`));
}

/**
 * For code that returned nothing. It names a cause only where the run shows one.
 * @param {import("./python.js").Reply | undefined} reply
 * @param {string} printed
 */
function advice(reply, printed) {
  if (reply?.tool_calls) return "The model's last reply asked for a tool, so it had not answered yet.";
  const wasPrinted = reply?.content && printed.includes(reply.content);
  return `Your agent must return its text${wasPrinted ? ": print only shows it to you" : ""}.`;
}

/**
 * @param {string} address A step of a run.
 * @param {(line: number) => void} running Told, at each step, which line of the student's file it is on.
 */
export async function showReplay(address, running) {
  const response = await ask(address, { headers: { "HX-Request": "true", "Loopwalk-Player": PLAYER } });
  const html = await response.text();
  clearReplay();
  part("replay").innerHTML = html;
  part("nothing-yet").hidden = true;
  showPane("result");
  const player = new Player(part(PLAYER));
  players.push(player);
  /** @type {{ lines?: number[], remarks?: string[] }} Only a run in a world has them. */
  const { lines = [], remarks = [] } = JSON.parse(document.getElementById("for-the-editor")?.textContent ?? "{}");
  say("remarks", remarks.join("\n"));
  const follow = () => running(lines[player.step ?? 0] ?? 0);
  player.root.addEventListener("loopwalk:step", follow);
  follow();
}

export function clearReplay() {
  players.pop()?.pause();
  part("replay").replaceChildren();
  say("remarks", "");
}
