// A member's settings for a challenge are saved as they change them, one on each line.

import { part } from "../parts.js";
import { players } from "../player.js";
import { member } from "../your-work/storage.js";
import { sharedDraft } from "./draft.js";

/** What else a challenge's address holds: its open panels, and the run that is playing. */
const NOT_SETTINGS = ["view", "side", "wire", "lab", "per_day", "call", "day", "trial"];

const [player] = players;
const form = () => /** @type {HTMLFormElement} */ (part("lab-form"));

/** @param {URLSearchParams} query */
const written = (query) => String(new URLSearchParams([...query].filter(([key]) => !NOT_SETTINGS.includes(key)))).replaceAll("&", "\n");

/** The settings that are playing, with any that have been typed and not yet run. */
function typed() {
  const untouched = /** @type {HTMLFormElement} */ (form().cloneNode(true));
  untouched.reset();
  const [before, now] = [untouched, form()].map((each) => Object.fromEntries(new FormData(each)));
  const query = new URLSearchParams(player.url.searchParams);
  for (const [key, value] of Object.entries(now)) if (value !== before[key]) query.set(key, String(value));
  return query;
}

if (member) {
  let playing = written(player.url.searchParams);
  let opening = 0;
  const { draft, follow } = sharedDraft(`settings:${part("hand-in").dataset.name}`, async (text) => {
    if (text === playing) return;
    opening++;
    // With no query at all, the address would lead to the last hand-in.
    player.open(`${form().action}?lab=open&${text.replaceAll("\n", "&")}`);
    await player.idle();
    opening--;
  });
  player.root.addEventListener("loopwalk:step", () => {
    const before = playing;
    playing = written(player.url.searchParams);
    if (playing !== before && !opening) draft.save(playing);
  });
  part("hand-in").addEventListener("click", () => draft.save(written(typed())));
  follow();
}
