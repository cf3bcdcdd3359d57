// A person's work as one file: {"loopwalk": "your work", "format": 1, "items": {key: value}}.

import { kindOf, KINDS } from "./stored.js";

/** @typedef {import("./stored.js").Work} Work */

const NAME = "your work";
const FORMAT = 1;
/** A browser's storage holds 5 to 10 MB. */
const MOST_MEGABYTES = 50;

/** @param {Work} items */
export function saveFile(items) {
  const text = JSON.stringify({ loopwalk: NAME, format: FORMAT, items }, null, 1);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  const download = `loopwalk-work-${new Date().toLocaleDateString("sv")}.json`; // Swedish dates are ISO's
  Object.assign(document.createElement("a"), { href, download }).click();
}

/**
 * All of it, or an error that names what is wrong.
 * @param {File} file
 * @returns {Promise<Work>}
 */
export async function readFile(file) {
  if (!file.size) throw new Error("It is empty.");
  if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`It is over ${MOST_MEGABYTES} MB, which no file of saved work is.`);
  const { loopwalk, format, items } = parsed(await file.text()) ?? {};
  if (loopwalk !== NAME) throw new Error("It is JSON, but not a file of work that Loopwalk saved.");
  if (format > FORMAT) throw new Error(`It has format ${format}, from a newer Loopwalk. This one reads format ${FORMAT}.`);
  if (format !== FORMAT || items?.constructor !== Object) throw new Error("It is damaged: its format or its items are missing.");
  for (const [key, value] of Object.entries(items)) {
    const kind = kindOf(key);
    if (!kind) throw new Error(`It holds “${key.slice(0, 100)}”, which this Loopwalk does not know.`);
    if (!KINDS[kind].isWhole(value)) throw new Error(`Its item “${key.slice(0, 100)}” is damaged.`);
  }
  return items;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("It is not JSON, so it is another kind of file, or has been cut short.");
  }
}
