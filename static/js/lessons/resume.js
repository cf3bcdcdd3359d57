// Notes the reader's place in a lesson, and offers to go back to it. `#resume` goes there at once.

import { loadPlaces, savePlaces } from "./places.js";

const READING_LINE = 0.4; // of the window's height
const article = /** @type {HTMLElement} */ (document.querySelector("[data-lesson]"));
const offer = /** @type {HTMLElement} */ (article.querySelector("[data-resume]"));
const { lesson = "" } = article.dataset;
const landmarks = /** @type {HTMLElement[]} */ ([...article.querySelectorAll(".prose > h2, [id^=section-][data-task]")]);
const openingRuns = new Map(landmarks.map((landmark) => [landmark, runOf(landmark)]));
const left = loadPlaces().find((place) => place.lesson === lesson);
/** @type {HTMLElement | undefined} */
let current;

/**
 * A player's address, up to its step.
 * @param {Element} landmark
 */
function runOf(landmark) {
  return landmark.querySelector(".player")?.getAttribute("data-address")?.replace(/\/\d+\/(\?.*)?$/, "");
}

/** @param {HTMLElement} landmark */
function headingOf(landmark) {
  return landmarks.slice(0, landmarks.indexOf(landmark) + 1).findLast((each) => each.matches("h2"));
}

/** @param {HTMLElement} landmark */
function note(landmark) {
  current = landmark;
  // The lesson opens on its own run again, where another run's step would mean nothing.
  const player = runOf(landmark) === openingRuns.get(landmark) ? landmark.querySelector(".player") : null;
  const step = player ? Number(player.getAttribute("data-step")) : undefined;
  const place = { lesson, heading: headingOf(landmark)?.id, task: landmark.dataset.task, step };
  savePlaces([place, ...loadPlaces().filter((each) => each.lesson !== lesson)]);
}

/** @param {HTMLElement} landmark */
function foldAround(landmark) {
  return landmark.closest("details:not([open])");
}

function followScroll() {
  const line = READING_LINE * innerHeight;
  if (scrollY < line) return; // a glance at the top is not a new place
  const reached = landmarks.findLast((each) => !foldAround(each) && each.getBoundingClientRect().top <= line);
  const inUse = current?.matches(":focus-within") && isInView(current);
  if (reached && reached !== current && !inUse) note(reached);
}

/** @param {Element} element */
function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** @param {HTMLElement} landmark */
function resume(landmark) {
  while (foldAround(landmark)) foldAround(landmark)?.setAttribute("open", "");
  landmark.tabIndex = -1;
  landmark.focus({ preventScroll: true });
  landmark.scrollIntoView();
  const scrubber = landmark.querySelector("[data-scrubber]");
  if (scrubber instanceof HTMLInputElement && left?.step) {
    scrubber.value = String(left.step);
    scrubber.dispatchEvent(new Event("input", { bubbles: true }));
  }
  note(landmark);
}

const target =
  landmarks.find((each) => left?.task && each.dataset.task === left.task) ??
  landmarks.find((each) => each.matches("h2") && each.id === left?.heading);
if (target) {
  const heading = headingOf(target);
  offer.textContent = heading ? `Continue from “${heading.textContent}”` : "Continue where you left off";
  offer.hidden = false;
  offer.addEventListener("click", (event) => {
    event.preventDefault();
    resume(target);
  });
}
if (location.hash === "#resume") {
  history.replaceState(null, "", location.pathname + location.search);
  if (target) addEventListener("load", () => resume(target));
}

addEventListener("scroll", followScroll, { passive: true });
for (const landmark of landmarks) {
  landmark.addEventListener("loopwalk:step", () => note(landmark));
}
