// The student's file: what it starts from, saving it, its versions and its download.

import { showSaving } from "../your-work/saving.js";
import { member } from "../your-work/storage.js";
import { fetched } from "../your-work/sync.js";
import { allSaved, Draft, solutionOf, storageWorks } from "./drafts.js";
import { Editor } from "./editor.js";
import { exercise, part, say } from "./page.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
const PRACTISED = `This is a copy of the workshop's code for this exercise${member ? "" : ", from this browser"}.`;

// What the editor starts from may have been written on another device.
if (fetched) await fetched;

function lastSolution() {
  for (const { name, title } of exercise.earlier) {
    const text = solutionOf(name);
    if (text !== null) return { title, text };
  }
  return null;
}

/** Their own, unless the starter solves a later exercise than that does. */
function solutionToBuildOn() {
  const solution = lastSolution();
  const titles = exercise.earlier.map(({ title }) => title);
  const isBehind = solution && exercise.solves && titles.indexOf(solution.title) > titles.indexOf(exercise.solves);
  return isBehind ? null : solution;
}

/** In homework, this browser's code for the same exercise in the workshop. It is only ever read. */
function fromWorkshop() {
  if (!exercise.workshop) return [];
  const { stored, versions } = new Draft(exercise.workshop);
  const kept = versions.map((each) => ({ ...each, why: `In the workshop · ${each.why}` }));
  if (stored === null) return kept;
  return [{ text: stored, why: "Your code in the workshop", at: 0 }, ...kept.filter(({ text }) => text !== stored)];
}

/** @param {string} [solved] The title of the exercise whose solution the code starts from. */
function origin(solved) {
  const previous = exercise.earlier[0]?.title;
  const start = solved ? `This is your solution to “${solved}”.` : (exercise.origin ?? "");
  if (!previous || (solved ?? exercise.solves) === previous) return start;
  return `${start} This exercise builds on “${previous}”, which you have not passed${member ? "" : " in this browser"}.`.trim();
}

export class Code {
  /** @param {{ run: () => void, check: () => void }} keys */
  constructor(keys) {
    this.draft = new Draft(exercise.name);
    const [saved, solution] = [this.draft.load(), solutionToBuildOn()];
    const practised = fromWorkshop()[0]?.text;
    const text = saved ?? practised ?? solution?.text ?? exercise.starter;
    this.editor = new Editor(part("editor"), text, { ...keys, changed: () => this.save() });
    if (saved === null) say("origin", practised === undefined ? origin(solution?.title) : PRACTISED);
    part("unsaved").hidden = storageWorks();
    showSaving(this.draft, (other) => this.replace(other, "The other of two versions"));

    for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, () => this.follow());
    addEventListener("beforeunload", (event) => allSaved() || event.preventDefault());
    part("versions-sheet").addEventListener("beforetoggle", () => this.listVersions());
    part("reset").onclick = () => this.replace(exercise.starter, "Before the starter");
    part("carry").onclick = () => this.replace(lastSolution()?.text ?? this.text, "Before your last solution");
    part("download").onclick = () => this.download();
  }

  get text() {
    return this.editor.text;
  }

  save() {
    if (this.text !== this.draft.seen) this.draft.save(this.text);
    part("unsaved").hidden = allSaved();
    say("origin", "");
  }

  /** Every tab shows the same code. What this tab held becomes a version, if it was typed here. */
  follow() {
    const { stored, seen, typedHere } = this.draft;
    if (stored === null || stored === seen) return;
    if (typedHere) this.draft.keep(this.text, member ? "Before changes made elsewhere" : "Before another tab's changes");
    this.editor.text = this.draft.load() ?? stored;
  }

  /**
   * @param {string} text
   * @param {string} why
   */
  replace(text, why) {
    if (text !== this.text) this.draft.keep(this.text, why);
    this.draft.settle(text, this.text);
    this.editor.text = text;
    part("versions-sheet").hidePopover();
    this.editor.view.focus();
  }

  listVersions() {
    part("carry").hidden = !lastSolution();
    const versions = [...this.draft.versions, ...fromWorkshop()];
    part("versions").replaceChildren(...versions.map((version) => this.row(version)));
  }

  /** @param {import("./drafts.js").Version} version */
  row({ text, why, at }) {
    const [row, label, button] = ["li", "span", "button"].map((name) => document.createElement(name));
    const when = Number(at) ? ` · ${WHEN.format(Number(at))}` : "";
    label.textContent = `${why}${when} · ${text.trimEnd().split("\n").length} lines`;
    Object.assign(button, { className: "button", textContent: "Restore", ariaLabel: `Restore: ${label.textContent}` });
    button.onclick = () => this.replace(text, "Before restoring a version");
    row.append(label, button);
    return row;
  }

  download() {
    const link = /** @type {HTMLAnchorElement} */ (part("download"));
    URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([this.text], { type: "text/x-python" }));
  }
}
