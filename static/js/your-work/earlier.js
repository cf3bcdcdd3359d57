// Offers a member the work that this browser held before they signed in. It may be somebody else's.

import { part, say } from "../parts.js";
import { merge } from "./merge.js";
import { member, storage } from "./storage.js";
import { earlierWork, summary } from "./stored.js";
import { fetched, sync } from "./sync.js";

const DECLINED = "loopwalk.declined";
const offer = part("earlier");
/** The drafts prefixes of what they handed in under a typed name, before it joined the class. */
const entries = offer.dataset.entries?.split(" ") ?? [];

function show() {
  const held = summary(earlierWork(entries));
  say("earlier-held", held);
  offer.hidden = !held || ("asksOnce" in offer.dataset && storage.getItem(DECLINED) === held);
}

part("take").onclick = () => {
  const work = earlierWork(entries);
  try {
    for (const [key, value] of Object.entries(work)) {
      merge({ [key.replace(/homework-\w+-\d+\./, member)]: value }, { why: "From before you signed in", clashes: key.includes(".workshop.code.") });
      localStorage.removeItem(key);
    }
  } catch (error) {
    say("not-taken", /** @type {Error} */ (error).message);
  }
  dispatchEvent(new Event("storage"));
  sync();
};
part("decline").onclick = () => {
  offer.hidden = true;
  storage.setItem(DECLINED, summary(earlierWork(entries)));
};
fetched?.then(() => {
  addEventListener("storage", show);
  show();
});
