// A general pattern's program in the editor. Choosing another task, case or day leaves Python running.

import { attemptNext, code, run } from "./bench.js";
import { exercise, part, say } from "./page.js";
import { ask } from "./requests.js";

const EDITED = "This is your own edit of the program. The original is under Versions.";

let latest = "";

/** @param {string} address This page, with other choices. */
async function choose(address) {
  latest = address;
  const html = await (await ask(address, {})).text();
  if (address !== latest) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement?.id ?? "";
  for (const each of page.querySelectorAll("[data-chosen]")) part(each.id).replaceWith(each);
  document.getElementById(focused)?.focus();
  exercise.open = JSON.parse(page.getElementById("exercise")?.textContent ?? "").open;
  history.replaceState(null, "", address);
  say("trouble", "");
}

/** @param {HTMLInputElement} seed */
function withSeed({ value }) {
  const address = new URL(location.href);
  if (value) address.searchParams.set("seed", value);
  else address.searchParams.delete("seed");
  return address.href;
}

document.addEventListener("change", async ({ target }) => {
  const control = /** @type {HTMLInputElement} */ (target);
  if (!control.closest("#choices") || !control.reportValidity()) return;
  try {
    await choose(control.id === "seed" ? withSeed(control) : control.value);
  } catch (error) {
    /** @type {HTMLFormElement} */ (part("choices")).reset();
    return say("trouble", /** @type {Error} */ (error).message);
  }
  // A run that is drawn must be the one that the choices describe. What goes wrong is shown.
  const hasRun = part("replay").hasChildNodes() || !part("stop").hidden;
  if (hasRun) attemptNext(run, code.text).catch(() => {});
});

if (code.text !== exercise.starter) say("origin", EDITED);
