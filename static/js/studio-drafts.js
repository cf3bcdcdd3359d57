// The list of drafts in the browser's storage, which every tab shares. Each draft has a key of its
// own, and a tab writes over no text but the one that it last saw there.

import { askToPersist } from "./your-work/persistence.js";
import { member, storage } from "./your-work/storage.js";

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} name The file's name.
 * @property {string} [at] The preview's address.
 * @property {boolean} [edited] Whether it is the author's own. An untouched pattern is not listed.
 * @property {string} [id]
 * @property {number} [changed] When its text last did.
 */

const PREFIX = "loopwalk.drafts.";
const BEFORE_THE_LIST = ["loopwalk.earlier-draft", "loopwalk.draft"];

/**
 * @param {Pick<Storage, "getItem">} from
 * @param {string} key
 * @returns {Draft | undefined}
 */
function read(from, key) {
  try {
    const draft = JSON.parse(from.getItem(key) ?? "");
    return typeof draft.text === "string" ? draft : undefined;
  } catch {
    return undefined;
  }
}

export const newDraftId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @returns {Draft[]} The latest first, or none if storage is blocked. */
export function allDrafts() {
  try {
    return storage
      .keys()
      .flatMap((key) => (key.startsWith(PREFIX) && read(storage, key)) || [])
      .sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0));
  } catch {
    return [];
  }
}

/**
 * If another tab has changed the draft meanwhile, both versions are kept.
 * @param {Draft} draft
 * @param {Draft} [last] The draft as this tab last read or stored it.
 * @returns {Draft | undefined} What was stored, or nothing if storage is blocked or full.
 */
export function storeDraft(draft, last) {
  try {
    const listed = last?.id ? read(storage, PREFIX + last.id) : undefined;
    const own = listed && listed.text === last?.text;
    const same = own ? listed : allDrafts().find(({ text }) => text === draft.text);
    const id = same?.id ?? newDraftId();
    const changed = (draft.text === last?.text && last.changed) || Date.now();
    const stored = { ...draft, edited: true, id, changed };
    storage.setItem(PREFIX + id, JSON.stringify(stored));
    askToPersist();
    return stored;
  } catch {
    return undefined;
  }
}

/** @param {Draft} draft */
export function deleteDraft({ id }) {
  storage.removeItem(PREFIX + id);
}

/** Version 0.1.0 kept two drafts, under fixed keys. They join the list, in their order. */
export function adoptOldDrafts() {
  if (member) return; // they may be somebody else's
  /** @type {(from: Storage, key: string, age: number) => void} */
  const adopt = (from, key, age) => {
    const old = read(from, key);
    if (old && storeDraft(old, { ...old, changed: Date.now() - age })) from.removeItem(key);
  };
  try {
    adopt(sessionStorage, BEFORE_THE_LIST[0], 3000);
    BEFORE_THE_LIST.forEach((key, index) => adopt(localStorage, key, 2000 - 1000 * index));
  } catch {
    // Storage is blocked, so it holds none.
  }
}
