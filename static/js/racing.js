// Runs that share one clock, on the race page and in a room.

import { Drawing } from "./cues.js";

const LONGEST_PLAY_MS = 20_000;

export function racerOf(root) {
  const knots = root.dataset.knots.split(" ").map((knot) => knot.split(":").map(Number));
  return { drawing: new Drawing(root), times: root.dataset.times.split(" ").map(Number), knots };
}

// A moment's distance along the time axis, and the reverse: see stage/time_scale.py.
export const distanceOf = (knots, ms) => interpolated(knots, ms);
export const momentAt = (knots, distance) => interpolated(knots.map(([ms, along]) => [along, ms]), distance);

function interpolated(points, x) {
  const after = points.findIndex(([each]) => x < each);
  if (after < 0) return points.at(-1)[1];
  const [[x0, y0], [x1, y1]] = [points[after - 1], points[after]];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

export function showRacers(racers, ms) {
  for (const racer of racers) {
    const step = racer.times.findLastIndex((time) => time <= ms) + 1;
    if (step !== racer.step) racer.drawing.show((racer.step = step));
  }
}

// The twin of `duration` in simulator/metering/figures.py, which writes the finish lines.
export function clockReading(ms) {
  if (ms < 59_950) return `${(Math.round(ms / 100) / 10).toFixed(1)} s`;
  const [size, large, small] = ms < 3_599_500 ? [1000, "min", "s"] : [60_000, "h", "min"];
  const count = Math.round(ms / size);
  const whole = `${Math.floor(count / 60).toLocaleString("en-US")} ${large}`;
  return count % 60 ? `${whole} ${count % 60} ${small}` : whole;
}

// Gives a function that reads the clock. It runs in real time, unless that would take too long.
export function startClock(from, knots, msAgo = 0) {
  const began = performance.now() - msAgo;
  const speed = Math.max(1, knots.at(-1)[1] / LONGEST_PLAY_MS);
  return () => momentAt(knots, distanceOf(knots, from) + (performance.now() - began) * speed);
}
