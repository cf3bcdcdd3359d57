// Keeps a member's work on the server. The browser's storage is always written first, and this
// sends what differs from the revision last agreed. docs/dev/saved-work.md has the rules.

import { newDraftId } from "../studio-drafts.js";
import { merge } from "./merge.js";
import { isLeaving } from "./signed-out.js";
import { isMembers, member, memberPrefix, MEMBERS, signedIn, storage } from "./storage.js";
import { allKeys, kindOf, KINDS, workAt } from "./stored.js";

/** @typedef {{ revision: number, checksum: number }} Agreed */
/** @typedef {{ revision: number, device: string, text?: string }} Saved No text means that it took ours. */

const ENDPOINT = "/classes/work/";
const PAUSE_MS = 10_000;
const PATIENCE_MS = 30_000;
const FIRST_WAIT_MS = 4000;
/** Escaped, a request stays under the server's 2.5 MB. */
const BATCH_BYTES = 2_000_000;
/** Browsers send no more than 64 KB once a page has gone. */
const KEEPALIVE_BYTES = 60_000;
const AGREED = "/agreed/";
const DEVICE = "device";

/** Why the last try did not save everything. "loopwalk:synced" is dispatched after each. */
export let trouble = "";
let timer = 0;
let queue = Promise.resolve();

/**
 * FNV-1a. The browser's own digests need HTTPS.
 * @param {string} text
 */
function checksum(text) {
  let sum = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return sum;
}

/** @type {(key: string) => Agreed | null} */
const agreed = (key) => JSON.parse(localStorage.getItem(memberPrefix + AGREED + key) ?? "null");
/** @param {string} key */
const follows = (key) => isMembers(key) && kindOf(key) !== "draft";
/** @param {string} key */
export const isOnServer = (key) => follows(key) && agreed(key)?.checksum === checksum(storage.getItem(key) ?? "");
export const unsentKeys = () => Object.keys(workAt(allKeys().filter((key) => follows(key) && !isOnServer(key))));

/** @type {(key: string, revision: number, text: string) => void} */
function agree(key, revision, text) {
  localStorage.setItem(memberPrefix + AGREED + key, JSON.stringify({ revision, checksum: checksum(text) }));
}

/** As many unsent items as fit in one request. The smallest go first, so that none waits behind one too large. */
function batch() {
  const items = unsentKeys().map((key) => /** @type {[string, string]} */ ([key, storage.getItem(key) ?? ""]));
  let bytes = 0;
  items.sort((a, b) => a[1].length - b[1].length);
  return Object.fromEntries(items.filter((item) => (bytes += new Blob([JSON.stringify(item)]).size) <= BATCH_BYTES));
}

/**
 * @param {string} key
 * @param {Required<Saved>} theirs
 * @param {string} device
 */
function receive(key, theirs, device) {
  const [own, value] = [storage.getItem(key), JSON.parse(theirs.text)];
  if (!KINDS[kindOf(key) ?? ""]?.isWhole(value)) return;
  // After a backup is restored, the server's is the older of the two.
  const isBehind = isOnServer(key) && theirs.revision > (agreed(key)?.revision ?? 0);
  // If this device wrote it, only the reply was lost, and what is here is no older.
  const isOwn = theirs.device === device;
  if (own === null || (isBehind && !isOwn)) storage.setItem(key, theirs.text);
  else if (!isOwn) merge({ [key]: value }, { why: "From another device", clashes: key.includes(".workshop.code.") });
}

/** @returns {Promise<boolean>} Whether the server had anything that this browser did not expect. */
async function exchange() {
  const device = (localStorage[memberPrefix + DEVICE] ??= newDraftId());
  const known = Object.fromEntries(allKeys().filter(follows).map((key) => [key, agreed(key)?.revision ?? 0]));
  const texts = batch();
  const body = new Blob([JSON.stringify({ member, device, known, texts })]);
  const options = { method: "POST", body, keepalive: body.size < KEEPALIVE_BYTES, signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch(ENDPOINT, options).catch(() => null);
  if (!response || response.status >= 500) throw new Error("The server cannot be reached, so it will be tried again.");
  if (!response.ok) throw new Error(await response.text());
  /** @type {{ saved: Record<string, Saved>, lost: string[], refusal: string }} */
  const { saved, lost, refusal } = await response.json();
  if (isLeaving || localStorage[memberPrefix + DEVICE] !== device) return false; // they have signed out meanwhile

  /** @param {string} key Another tab may have had a later reply. */
  const isNews = (key) => (agreed(key)?.revision ?? 0) === (known[key] ?? 0) || storage.getItem(key) === null;
  for (const key of lost.filter(isNews)) localStorage.removeItem(memberPrefix + AGREED + key);
  for (const [key, { text, ...rest }] of Object.entries(saved).filter(([key]) => isNews(key))) {
    if (text !== undefined) receive(key, { text, ...rest }, device);
    agree(key, rest.revision, text ?? texts[key]);
  }
  const hasNews = Object.values(saved).some(({ text }) => text !== undefined);
  if (hasNews) dispatchEvent(new Event("storage")); // pages follow it as they do another tab
  if (refusal) throw new Error(refusal);
  if (!Object.keys(texts).length && unsentKeys().length && !Object.keys(batch()).length) {
    throw new Error("One piece of it is over 2 MB, which is the limit.");
  }
  return hasNews || lost.length > 0;
}

async function attempt() {
  if (!member || signedIn() !== member) return;
  clearTimeout(timer);
  timer = 0;
  try {
    if ((await exchange()) && unsentKeys().length) await exchange(); // what was merged goes back at once
    trouble = "";
  } catch (error) {
    trouble = error instanceof DOMException ? "This browser's storage is blocked or full." : /** @type {Error} */ (error).message;
  }
  if (trouble || unsentKeys().length) later();
  dispatchEvent(new Event("loopwalk:synced"));
}

/** Sends what is new here, and fetches what is new there. It never rejects. */
export const sync = () => (queue = queue.then(attempt));

function later() {
  timer ||= setTimeout(() => (trouble || unsentKeys().length ? sync() : (timer = 0)), PAUSE_MS);
}

/** What earlier students left here goes, unless the server lacks it. That waits for their next visit. */
function dropOthersCopies() {
  for (const note of Object.keys(localStorage)) {
    if (!note.startsWith(MEMBERS) || note.startsWith(memberPrefix) || !note.includes(AGREED)) continue;
    const key = note.replace(AGREED, "");
    if (JSON.parse(localStorage[note]).checksum !== checksum(localStorage[key] ?? "")) continue;
    for (const each of [key, note]) localStorage.removeItem(each);
  }
}

/** Settles once the server's work is here, or the server has been waited for long enough. */
export const fetched = member ? Promise.race([sync(), new Promise((waited) => setTimeout(waited, FIRST_WAIT_MS))]) : null;

if (member) {
  addEventListener("loopwalk:stored", later);
  for (const event of ["focus", "online"]) addEventListener(event, sync);
  addEventListener("blur", () => timer && unsentKeys().length && sync());
  // Out of turn, since a page that is closing would not live to see an earlier request answered.
  addEventListener("visibilitychange", () => timer && unsentKeys().length && attempt());
  queue.then(dropOthersCopies).catch(() => {});
}
