// The studio: each pause in typing sends the text to be checked, and the player shows the result.

import { patientFetch } from "./busy.js";
import { copyFrom } from "./share.js";
import { draftList } from "./studio-draft-list.js";
import { adoptOldDrafts, allDrafts, storeDraft } from "./studio-drafts.js";
import { Editor } from "./studio-editor.js";
import { onFile } from "./studio-files.js";
import { keep, recall } from "./studio-keep.js";
import { openFiles } from "./studio-opening.js";
import * as preview from "./studio-preview.js";

const PAUSE = 450;
const RENEW = 600_000; // the server forgets a draft that is left alone

const one = (id) => document.getElementById(id);
const desk = one("desk");
const { name, text: textarea, file: picker } = desk.elements;
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

adoptOldDrafts();
const earlier = recall("draft") ?? allDrafts()[0];
const resumed = !("chosen" in desk.dataset) && earlier;
let edited = Boolean(resumed?.edited);
let startAt = resumed?.at;
let saved = true;
let stored = resumed || undefined;
let sharedText;
let timer;
let queue = Promise.resolve();

const editorOf = (text) => new Editor(textarea, text, desk.dataset.schema, () => {
  edited = true;
  markShare();
  save();
  checkIn(PAUSE);
});
let editor = editorOf(resumed ? resumed.text : textarea.value);

function draft() {
  return { text: editor.text, name: name.value, at: startAt ?? preview.place(), edited };
}

function save() {
  const now = edited ? storeDraft(draft(), stored) : draft();
  saved = Boolean(now);
  stored = now ?? stored;
  keep("draft", now ?? draft());
  one("unsaved").hidden = saved;
}

// A link, or a warning before sharing, is of one text.
function markShare() {
  const outdated = sharedText !== editor.text;
  one("shared").classList.toggle("outdated", outdated);
  if (outdated && !one("shared").querySelector("input")) one("shared").hidden = true;
}

function replaceWith(next) {
  save();
  if (!saved && !confirm("The text in the editor could not be kept. Replace it all the same?")) return;
  name.value = next.name;
  editor.view.destroy(); // with its history, or Undo would write one draft over another
  editor = editorOf(next.text);
  edited = Boolean(next.edited);
  stored = next;
  startAt = next.at ?? "";
  one("shared").hidden = one("reading").hidden = true;
  preview.setState("none");
  save();
  checkIn(0);
}

function tell(message) {
  one("refusal").textContent = message ?? "";
  one("refusal").hidden = !message;
}

function verdict(state, text) {
  one("verdict").dataset.state = state;
  one("verdict").textContent = text ?? (one("verdict").textContent || "Checking");
}

async function post(fields) {
  const body = new FormData();
  for (const [key, value] of Object.entries(fields)) body.set(key, value);
  try {
    const response = await patientFetch(desk.getAttribute("action"), { method: "POST", body, headers: { Accept: "application/json" } });
    const unread = { refusal: `The server refused that, with status ${response.status}.` };
    return { ...(await response.json().catch(() => unread)), retry: Number(response.headers.get("Retry-After")) };
  } catch {
    return { refusal: "The server cannot be reached. Your draft is still here, and can be downloaded.", retry: 5 };
  }
}

// One request at a time, so that answers cannot overtake each other.
function inTurn(task) {
  queue = queue.then(task).catch((error) => tell(`The studio met an error: ${error.message}`));
}

function checkIn(ms) {
  verdict("busy");
  clearTimeout(timer);
  const mine = (timer = setTimeout(() => inTurn(() => mine === timer && send("check")), ms));
}

async function send(action) {
  const { text, at } = draft();
  const hasMoved = preview.watchPlace();
  const answer = await post({ action, text, at });
  tell(answer.refusal);
  if (answer.shared || answer.warning) {
    one("shared").innerHTML = answer.shared ?? answer.warning;
    one("shared").hidden = false;
    sharedText = text;
    markShare();
    if (text === editor.text) one("shared").querySelector("input")?.select();
  }
  if (answer.retry && action === "check") checkIn(1000 * answer.retry);
  if (text !== editor.text) return; // another check is on its way
  if (answer.address && (await hasMoved())) {
    startAt = undefined;
    return checkIn(0); // the address is of the run that the author has left
  }
  if (answer.address) {
    await preview.show(answer.address, answer.events, answer.cases);
    startAt = undefined;
    // A world that is pasted over the first scenario must not be saved under a scenario's name.
    if (/^my-(scenario|world)\.yaml$/.test(name.value)) name.value = `my-${answer.cases ? "world" : "scenario"}.yaml`;
  } else if (answer.problems || action === "check") preview.setState("stale");
  if (text !== editor.text) return;
  if (answer.problems) list(answer.problems, answer.unlisted);
  else if (action === "check") verdict("bad", "Not checked");
}

function list(problems, unlisted) {
  editor.mark(problems);
  one("problems").replaceChildren(...problems.map(item));
  const warnings = problems.filter((problem) => problem.warning).length;
  const errors = problems.length + unlisted - warnings;
  const also = warnings ? `, ${counted(warnings, "warning")}` : "";
  verdict(errors ? "bad" : "good", (errors ? counted(errors, "problem") : "No problems") + also);
}

function item(problem) {
  const [row, button, place] = ["li", "button", "code"].map((tag) => document.createElement(tag));
  row.classList.toggle("warning", problem.warning);
  place.textContent = `${problem.line}:${problem.column}`;
  button.type = "button";
  button.append(place, ` ${problem.warning ? "warning: " : ""}${problem.cause}`);
  button.addEventListener("click", () => editor.goTo(problem));
  row.append(button);
  return row;
}

// Made here, so that it works when the server does not.
function download() {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([editor.text], { type: "application/yaml" }));
  link.download = `${name.value.trim().replace(/\.ya?ml$/i, "") || "my-scenario"}.yaml`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

async function read(file) {
  const most = picker.dataset.most;
  if (file.size > most) return { refusal: `${file.name} is over the limit of ${most / 1e6} MB. Open a part of it.` };
  Object.assign(one("reading"), { textContent: `Reading ${file.name}…`, hidden: file.size < 1e6 });
  const answer = await post({ action: "open", file });
  one("reading").hidden = true;
  return answer;
}

onFile(picker, (...files) =>
  inTurn(async () => {
    const told = await openFiles(files, read, replaceWith);
    if (files.length === 1) tell(told);
    else Object.assign(one("reading"), { textContent: told, hidden: false });
  }),
);

desk.addEventListener("submit", (event) => {
  event.preventDefault();
  const action = event.submitter?.value;
  if (action === "open") picker.click();
  else if (action === "download") download();
  else if (action?.startsWith("share")) inTurn(() => send(action));
});
draftList(() => stored?.id, replaceWith);
one("shared").addEventListener("click", async ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  const copied = await copyFrom(one("shared").querySelector("input"));
  target.textContent = copied ? "Copied" : "Selected: copy it";
});
name.addEventListener("input", save);
addEventListener("loopwalk:step", save);
addEventListener("beforeunload", (event) => edited && !saved && event.preventDefault());
document.addEventListener("visibilitychange", () => document.hidden || checkIn(0));
setInterval(() => document.hidden || checkIn(0), RENEW);

if (resumed) {
  name.value = resumed.name;
  if (resumed.text !== textarea.value || resumed.at !== preview.place()) preview.setState("none");
} else if (earlier?.edited && !allDrafts().some(({ text }) => text === earlier.text)) storeDraft(earlier, earlier);
save();
history.replaceState(null, "", desk.getAttribute("action")); // a reload now means this draft, not a fresh start
checkIn(0);
