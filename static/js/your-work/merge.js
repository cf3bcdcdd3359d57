// Adds loaded work to what this browser has. It replaces nothing: where the two differ, both are kept.

import { allDrafts, newDraftId } from "../studio-drafts.js";
import { storage } from "./storage.js";
import { allKeys, exerciseOf, kindOf, workAt } from "./stored.js";

/** @typedef {import("./stored.js").Work} Work */

/**
 * @template T
 * @param {T[]} own
 * @param {T[]} loaded
 * @param {(each: T) => unknown} identity
 */
function joined(own, loaded, identity) {
  const known = new Set(own.map(identity));
  return [...own, ...loaded.filter((each) => !known.has(identity(each)) && known.add(identity(each)))];
}

/**
 * @param {Work} loaded
 * @param {{ why: string, clashes?: boolean }} label For a version that is made of code that differs.
 * @returns {{ changed: boolean, exercises: number, drafts: number }} With how many of each differed.
 */
export function merge(loaded, label = { why: "Loaded from a file" }) {
  const before = workAt(allKeys());
  const after = { ...before };
  const draftTexts = new Set(allDrafts().map(({ text }) => text));
  const exercises = new Set();
  let drafts = 0;
  /** @type {(key: string, list: string, items: any[], identity: (each: any) => unknown) => void} */
  const extend = (key, list, items, identity) => {
    after[key] = { format: 1, [list]: joined(after[key]?.[list] ?? [], items, identity) };
  };
  /** @type {(key: string, versions: object[]) => void} */
  const addVersions = (key, versions) => {
    const versionsKey = `loopwalk.workshop.versions.${exerciseOf(key)}`;
    extend(versionsKey, "versions", versions, ({ text, clashes }) => `${Boolean(clashes)} ${text}`);
    after[versionsKey].versions.sort((/** @type {any} */ a, /** @type {any} */ b) => b.at - a.at);
  };

  for (const [key, value] of Object.entries(loaded)) {
    const kind = kindOf(key);
    if (kind === "progress") extend(key, "done", value.done, (task) => task);
    else if (kind === "places") extend(key, "places", value.places, ({ lesson }) => lesson);
    else if (kind === "versions") addVersions(key, value.versions);
    else if (kind === "draft") {
      if (draftTexts.has(value.text)) continue;
      const id = key in before ? newDraftId() : key.replace("loopwalk.drafts.", "");
      drafts += Number(key in before);
      after[`loopwalk.drafts.${id}`] = { ...value, id };
    } else if (!(key in before)) after[key] = value;
    else if (before[key].text !== value.text) {
      exercises.add(exerciseOf(key));
      addVersions(key, [{ text: value.text, ...label, at: Date.now() }]);
    }
  }
  const changes = Object.entries(after).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]));
  storeAll(changes);
  return { changed: changes.length > 0, exercises: exercises.size, drafts };
}

/**
 * All of them or none.
 * @param {[string, object][]} items
 */
function storeAll(items) {
  /** @type {[string, string | null][]} */
  const written = [];
  try {
    for (const [key, value] of items) {
      const was = storage.getItem(key);
      storage.setItem(key, JSON.stringify(value));
      written.unshift([key, was]);
    }
  } catch {
    for (const [key, was] of written) {
      if (was === null) storage.removeItem(key);
      else storage.setItem(key, was);
    }
    throw new Error("This browser's storage is blocked, or has no room for it.");
  }
}
