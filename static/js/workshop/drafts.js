// A student's code, kept in this browser. Whatever is about to be replaced becomes a version first.

import { askToPersist } from "../your-work/persistence.js";
import { storage } from "../your-work/storage.js";

/** @typedef {{ text: string, why: string, at: number, clashes?: boolean }} Version One clashes until the student has chosen. */

const MOST_VERSIONS = 30;

/** What storage refused, so that it lasts at least as long as the page. */
const unsaved = new Map();

/** @param {string} key */
function read(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(storage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {object} value
 */
function write(key, value) {
  try {
    storage.setItem(key, JSON.stringify({ format: 1, ...value }));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Whether the browser has stored everything that it was given. */
export const allSaved = () => !unsaved.size;

/** Whether the browser would store anything at all. */
export function storageWorks() {
  const key = "loopwalk.workshop.probe";
  write(key, {});
  if (unsaved.delete(key)) return false;
  storage.removeItem(key);
  return true;
}

/**
 * @param {string} key
 * @returns {string | null}
 */
function readText(key) {
  const text = read(key)?.text;
  return typeof text === "string" ? text : null;
}

/** @param {string} exercise */
export const solutionOf = (exercise) => readText(`loopwalk.workshop.solution.${exercise}`);

export class Draft {
  /** @param {string} exercise */
  constructor(exercise) {
    this.exercise = exercise;
    this.key = `loopwalk.workshop.code.${exercise}`;
    this.versionsKey = `loopwalk.workshop.versions.${exercise}`;
    /** @type {string | null} The stored text, as this tab last saw it. */
    this.seen = null;
    this.typedHere = false;
  }

  get stored() {
    return readText(this.key);
  }

  load() {
    this.typedHere = false;
    return (this.seen = this.stored);
  }

  /** @param {string} text */
  save(text) {
    const { stored } = this;
    // A tab that was frozen may have missed another tab's typing.
    if (stored !== null && stored !== this.seen && stored !== text) this.keep(stored, "From another tab");
    write(this.key, { text });
    askToPersist();
    this.seen = text;
    this.typedHere = true;
  }

  /** @returns {Version[]} The newest first. */
  get versions() {
    const versions = read(this.versionsKey)?.versions;
    return Array.isArray(versions) ? versions.filter((each) => typeof each?.text === "string") : [];
  }

  /**
   * @param {string} text
   * @param {string} why
   */
  keep(text, why) {
    const { versions } = this;
    const others = versions.filter((each) => each.text !== text || each.clashes);
    const most = Math.max(MOST_VERSIONS, versions.length); // a loaded file may have added to them
    const all = [{ text, why, at: Date.now(), clashes: undefined }, ...others];
    write(this.versionsKey, { versions: all.filter((each, index) => index < most || each.clashes) });
  }

  /** @param {(string | null)[]} texts The versions that the student has now chosen between. */
  settle(...texts) {
    const { versions } = this;
    if (!versions.some((each) => each.clashes && texts.includes(each.text))) return;
    write(this.versionsKey, { versions: versions.map((each) => (texts.includes(each.text) ? { ...each, clashes: undefined } : each)) });
  }

  /** @param {string} text */
  passed(text) {
    write(`loopwalk.workshop.solution.${this.exercise}`, { text });
    this.keep(text, "Passed");
  }
}
