// What this browser holds of a person's work: its kinds, whose it is, and how it is summed up.

import { adoptOldDrafts } from "../studio-drafts.js";
import { entryOf, member, storage } from "./storage.js";

/** @typedef {Record<string, any>} Work Each item's value, by its key in storage. */

/** @param {any} value */
const hasText = (value) => typeof value?.text === "string";
/** @param {unknown} value */
const isTime = (value) => typeof value === "number" && !Number.isNaN(new Date(value).getTime());
/** @type {(list: any, test: (each: any) => boolean) => boolean} */
const all = (list, test) => Array.isArray(list) && list.every(test);

/** @type {Record<string, { key: RegExp, isWhole: (value: any) => boolean }>} */
export const KINDS = {
  progress: { key: /^loopwalk\.progress$/, isWhole: (value) => all(value?.done, (task) => typeof task === "string") },
  places: { key: /^loopwalk\.places$/, isWhole: (value) => all(value?.places, (place) => typeof place?.lesson === "string") },
  draft: { key: /^loopwalk\.drafts\./, isWhole: (value) => hasText(value) && typeof value.name === "string" && isTime(value.changed) },
  code: { key: /^loopwalk\.workshop\.(code|solution)\./, isWhole: hasText },
  versions: { key: /^loopwalk\.workshop\.versions\./, isWhole: (value) => all(value?.versions, (each) => hasText(each) && isTime(each.at)) },
};

/** @param {string} key */
export const kindOf = (key) => Object.keys(KINDS).find((kind) => KINDS[kind].key.test(key));

/** @param {string} key Of code or its versions. */
export const exerciseOf = (key) => key.split(".").slice(3).join(".");

/**
 * @param {string} key
 * @param {Pick<Storage, "getItem">} from
 */
function read(key, from) {
  try {
    return JSON.parse(from.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/** @returns {string[]} None if storage is blocked. */
export function allKeys() {
  adoptOldDrafts();
  try {
    return storage.keys().filter(kindOf);
  } catch {
    return [];
  }
}

/**
 * Code for a homework belongs to one entry, and is left alone unless this browser is signed in to it.
 * @param {string} [entry] One that the page knows to be signed in.
 */
export function ownKeys(entry) {
  const signedIn = [entry, ...[...document.cookie.matchAll(/loopwalk_entry_\w+=([^;]+)/g)].map((found) => found[1])];
  return allKeys().filter((key) => {
    const owner = entryOf(key);
    return !owner || signedIn.includes(owner);
  });
}

/**
 * @param {string[]} keys
 * @param {Pick<Storage, "getItem">} from
 * @returns {Work}
 */
export function workAt(keys, from = storage) {
  const items = keys.map((key) => /** @type {const} */ ([key, read(key, from)]));
  return Object.fromEntries(items.filter(([key, value]) => KINDS[kindOf(key) ?? ""].isWhole(value)));
}

/**
 * What was stored while nobody was signed in to a class, and could be this member's.
 * @param {string[]} entries The drafts prefixes of their other entries.
 * @returns {Work}
 */
export function earlierWork(entries) {
  try {
    const keys = Object.keys(localStorage).filter((key) => kindOf(key) && [member, ...entries].includes(entryOf(key) ?? member));
    return workAt(keys, localStorage);
  } catch {
    return {};
  }
}

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Such as "5 finished tasks and code for 2 exercises", or nothing.
 * @param {Work} work
 */
export function summary(work) {
  const keys = Object.keys(work);
  const written = [...new Set(keys.filter((key) => key.startsWith("loopwalk.workshop.")).map(exerciseOf))];
  const answers = written.filter((name) => name.includes(".answer:")).length;
  const programs = written.filter((name) => name.startsWith("program:")).length;
  const challenges = written.filter((name) => name.includes(".settings:")).length;
  const exercises = written.length - answers - programs - challenges;
  const drafts = keys.filter((key) => kindOf(key) === "draft").length;
  const tasks = work["loopwalk.progress"]?.done.length;
  const places = work["loopwalk.places"]?.places.length;
  const parts = [
    drafts && counted(drafts, "studio draft"),
    tasks && counted(tasks, "finished task"),
    places && `your place in ${counted(places, "lesson")}`,
    exercises && `code for ${counted(exercises, "exercise")}`,
    programs && counted(programs, "edited program"),
    challenges && `settings for ${counted(challenges, "challenge")}`,
    answers && counted(answers, "written answer"),
  ];
  return new Intl.ListFormat("en-GB").format(parts.filter(Boolean));
}
