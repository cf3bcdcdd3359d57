// A reference to a step or a run moves the lesson's player. Without this file, it opens the full one.

import { atStep, stepOf } from "../addresses.js";
import { players } from "../player.js";

/** @typedef {(typeof players)[number]} Player */

/**
 * What two addresses share if they show one run, with the same changes.
 * @param {Player} player
 * @param {string | URL} address
 */
function runAt(player, address) {
  const url = player.withPanels(atStep(address, 0));
  url.searchParams.sort();
  return url.href;
}

/**
 * @param {Player} player
 * @param {HTMLAnchorElement} link
 */
async function follow(player, link) {
  await player.idle();
  player.pause();
  const run = runAt(player, link.href);
  const namesStep = "toStep" in link.dataset;
  if (run === runAt(player, player.url ?? "")) {
    if (namesStep) player.jump(stepOf(new URL(link.href)));
  } else {
    // A run's button keeps the reader's place, so a reference to the run does too.
    const buttons = namesStep ? [] : [...player.root.querySelectorAll(".switch a")];
    const button = buttons.find((each) => runAt(player, each.href) === run);
    player.open(player.withPanels((button ?? link).href));
  }
  await player.idle();
  player.focus();
  player.root.scrollIntoView({ block: "nearest" });
}

addEventListener("click", (event) => {
  if (event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  const link = event.target instanceof Element && event.target.closest("a[data-moves]");
  if (!(link instanceof HTMLAnchorElement)) return;
  const player = players.find(({ root }) => root.parentElement?.id === link.dataset.moves);
  if (!player) return;
  event.preventDefault();
  follow(player, link);
});
