// An exercise as homework. Hand in has the code stored and timed first, and only then played.

import { attemptNext, check, code } from "../workshop/bench.js";
import { part, say } from "../workshop/page.js";
import { outlastOutage, post, Refusal } from "../workshop/requests.js";

/** @typedef {{ code: string, open: string, mark: string }} HandIn */

/** @type {{ address: string, latest: string | null, unmarked: HandIn[] }} */
const given = JSON.parse(part("handing-in").textContent ?? "");
/** Hand-ins that have no mark, by where their runs are opened. The oldest is first. */
const unmarked = new Map(given.unmarked.map((each) => [each.open, each]));
/** Those of them that are being played, or are waiting for the server to come back. */
const playing = new Set();
/** @type {string | null} The code that is on its way to the server. */
let sending = null;

async function handIn() {
  const isOnItsWay = sending !== null;
  sending = code.text;
  if (isOnItsWay) return; // the next try takes the newer code
  say("refused", "");
  part("stored").hidden = true;
  try {
    await outlastOutage(send, (cause) => warn(`Not handed in yet. ${cause} Keep this page open: it will try again.`));
  } catch (error) {
    warn(`Not handed in. ${/** @type {Error} */ (error).message}`);
  }
  sending = null;
}

/** @param {string} text */
function warn(text) {
  const wasHidden = part("refused").hidden;
  say("refused", text);
  if (wasHidden) part("refused").scrollIntoView({ block: "nearest" });
}

/** @returns {Promise<void>} */
async function send() {
  const text = sending ?? "";
  const stored = await post(given.address, { code: text });
  say("refused", "");
  Object.assign(part("stored"), { innerHTML: stored.html, hidden: false });
  code.draft.keep(text, "Handed in");
  unmarked.set(stored.open, { ...stored, code: text });
  mark({ ...stored, code: text });
  if (sending !== text) await send();
}

/** @param {HandIn} handIn */
async function mark(handIn) {
  if (playing.has(handIn.open)) return;
  playing.add(handIn.open);
  part("unmarked").hidden = true;
  try {
    const play = () => attemptNext((signal) => check(signal, handIn), handIn.code);
    await outlastOutage(play, () => (part("retrying").hidden = false));
    unmarked.delete(handIn.open);
  } catch (error) {
    if (error instanceof Refusal) unmarked.delete(handIn.open);
  }
  playing.delete(handIn.open);
  if (playing.size) return;
  part("retrying").hidden = true;
  part("unmarked").hidden = !unmarked.size;
}

function markAll() {
  unmarked.forEach(mark);
}

/** Code that was handed in from another browser comes here too. What was here becomes a version. */
function resume() {
  const { latest } = given;
  if (latest === null || code.draft.versions.some(({ text }) => text === latest)) return;
  code.draft.keep(latest, "Handed in");
  if (code.text === latest) return;
  code.replace(latest, "Before your last hand-in was fetched");
  say("origin", "This is the code that you last handed in.");
}

part("check").onclick = handIn;
part("finish").onclick = markAll;
addEventListener("beforeunload", (event) => (sending !== null || playing.size) && event.preventDefault());
resume();
markAll();
