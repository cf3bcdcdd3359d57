// One clock drives every racer's drawing.

import { keepAddress, setText, showPlaying } from "./cues.js";
import { commandFor } from "./keys.js";
import { clockReading, distanceOf, momentAt, racerOf, showRacers, startClock } from "./racing.js";

const scrubber = document.querySelector("[data-scrubber]");
const button = document.querySelector('[data-do="play"]');
const whole = Number(scrubber.max);
const racers = [...document.querySelectorAll(".racer")].map(racerOf);
const instants = racers.flatMap(({ times }) => times).sort((a, b) => a - b);
let now = scrubber.valueAsNumber;
let ticking = null;
const { knots } = racers[0];
scrubber.max = distanceOf(knots, whole);

function show(ms) {
  now = Math.max(0, Math.min(whole, ms));
  scrubber.value = distanceOf(knots, now);
  const reading = clockReading(now);
  setText(document.querySelector("[data-clock]"), reading);
  scrubber.setAttribute("aria-valuetext", reading);
  showRacers(racers, now);
  for (const playhead of document.querySelectorAll(".traces [data-set]")) {
    playhead.setAttribute("x", `${(100 * distanceOf(knots, now)) / (Number(scrubber.max) || 1)}%`);
  }
}

function stopAt(ms) {
  cancelAnimationFrame(ticking);
  ticking = null;
  showPlaying(button, false);
  show(ms);
  const url = new URL(location.href);
  url.searchParams.set("at", Math.round(now));
  keepAddress(url);
}

function play() {
  if (ticking) return stopAt(now);
  const clock = startClock(now < whole ? now : 0, knots);
  const tick = () => {
    const ms = clock();
    if (ms >= whole) return stopAt(whole);
    show(ms);
    ticking = requestAnimationFrame(tick);
  };
  showPlaying(button, true);
  tick();
}

const commands = {
  play,
  reset: () => stopAt(0),
  next: () => stopAt(instants.find((ms) => ms > now) ?? whole),
  back: () => stopAt(instants.findLast((ms) => ms < now) ?? 0),
};

// A static copy has one page for the whole race, so the clock is read from the address here.
const asked = parseInt(new URL(location.href).searchParams.get("at"));
show(asked >= 0 ? asked : now);

button.addEventListener("click", play);
scrubber.addEventListener("input", () => stopAt(momentAt(knots, scrubber.valueAsNumber)));
addEventListener("keydown", (event) => {
  const command = commands[commandFor(event)];
  if (!command) return;
  event.preventDefault();
  command();
});
