// A world's cases under each pattern. A cell plays in the preview, and shows that it is playing.

import { namesIn } from "./addresses.js";
import { players } from "./player.js";

const cases = /** @type {HTMLElement} */ (document.getElementById("cases"));

/** @param {string} html Empty for a scenario, which has no such table. */
export function showCases(html) {
  const scrolled = cases.querySelector(".cells")?.scrollLeft ?? 0;
  cases.innerHTML = html;
  cases.hidden = !html;
  cases.querySelector(".cells")?.scrollTo({ left: scrolled });
}

/** @param {string | URL} address */
function cellOf(address) {
  return JSON.stringify([namesIn(address), new URL(address).searchParams.get("case")]);
}

export function markPlaying() {
  const playing = players[0] && cellOf(players[0].url);
  for (const cell of cases.querySelectorAll("a")) {
    if (cellOf(cell.href) === playing) cell.setAttribute("aria-current", "true");
    else cell.removeAttribute("aria-current");
  }
}

cases.addEventListener("click", async (event) => {
  const cell = /** @type {Element} */ (event.target).closest("td a");
  if (!(cell instanceof HTMLAnchorElement) || !players[0] || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  players[0].open(cell.href);
  await players[0].idle();
  markPlaying();
  players[0].root.scrollIntoView({ block: "nearest" });
});

// The controls stick to the foot of the window, where they can cover the diagram that they move.
cases.parentElement?.addEventListener("click", ({ target }) => {
  const panel = /** @type {Element} */ (target).closest(".console");
  if (panel && getComputedStyle(panel).position === "sticky") panel.closest(".stage")?.scrollIntoView({ block: "nearest" });
});
