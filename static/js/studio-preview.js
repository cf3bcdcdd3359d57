// The player beside the editor, and the list of events that follows it.

import { atStep, fragment, namesIn } from "./addresses.js";
import { Player, players } from "./player.js";
import { markPlaying, showCases } from "./studio-cases.js";

const preview = document.getElementById("preview");
const events = document.getElementById("events");

export function place() {
  const url = players[0]?.url;
  return url ? url.pathname + url.search : "";
}

// Gives a function that says whether the player has gone to another run or case since. Steps do not count.
export function watchPlace() {
  const run = () => players[0] && atStep(players[0].url, 0).href;
  const before = run();
  return async () => {
    await players[0]?.idle();
    return run() !== before;
  };
}

// "fresh" is the editor's text, "stale" an earlier one, and "none" hides the player.
export function setState(state) {
  if (state === "stale" && preview.dataset.state === "none") return;
  preview.dataset.state = state;
  events.parentElement.hidden = state === "none" || !events.children.length;
}

export async function show(address, listing, cases = "") {
  events.innerHTML = listing;
  showCases(cases);
  if (players[0]) {
    // The author may have stepped on since the server chose the address, so an equal text stays put.
    if (namesIn(address).slug !== namesIn(place()).slug || preview.dataset.state === "none") {
      players[0].open(address, { refresh: true });
    }
    await players[0].idle();
  } else {
    preview.insertAdjacentHTML("beforeend", await fragment({ id: "stage-studio" }, address, true));
    players.push(new Player(preview.querySelector(".player")));
  }
  setState("fresh");
  follow();
}

function follow() {
  if (!players[0]) return;
  markPlaying();
  const { url, step, last } = players[0];
  const name = namesIn(url).run;
  const isChanged = "changed" in players[0].root.dataset;
  if (isChanged && !("changed" in events.dataset)) events.scrollTop = 0; // where it says so
  events.toggleAttribute("data-changed", isChanged);
  for (const run of events.children) {
    run.hidden = run.dataset.run !== name;
    const steps = run.querySelectorAll("tbody");
    // An experiment in the lab has steps of its own.
    const now = !run.hidden && !isChanged && steps.length === last ? steps[step - 1] : null;
    for (const each of steps) each.classList.toggle("now", each === now);
    if (!now) continue;
    const [box, row] = [events, now].map((element) => element.getBoundingClientRect());
    if (row.top < box.top || row.bottom > box.bottom) events.scrollTop += row.top - box.top - box.height / 3;
  }
}

preview.addEventListener("loopwalk:step", follow);
events.addEventListener("click", ({ target }) => {
  const step = target.closest("tbody")?.dataset.step;
  if (step && getSelection().isCollapsed) players[0].jump(Number(step));
});
follow();
