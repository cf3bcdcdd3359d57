// Where a student left each lesson, kept in this browser as {"format": 1, "places": [latest first]}.
// A place is named by its heading and its task, and never by a section's number, which authors change.

import { storage } from "../your-work/storage.js";

/**
 * @typedef {object} Place
 * @property {string} lesson
 * @property {string} [heading] The id of the heading above it.
 * @property {string} [task] Its key in saved progress.
 * @property {number} [step] If the task is a player.
 */

const KEY = "loopwalk.places";

/** @returns {Place[]} */
export function loadPlaces() {
  try {
    const { places } = JSON.parse(storage.getItem(KEY) ?? "");
    return [...places].filter((place) => typeof place?.lesson === "string");
  } catch {
    return []; // storage is blocked, is empty or holds something else
  }
}

/** @param {Place[]} places */
export function savePlaces(places) {
  try {
    storage.setItem(KEY, JSON.stringify({ format: 1, places }));
  } catch {
    // Lessons then open at their start.
  }
}
