// A race inside a room: the race page's own racers, on a clock that the host starts.

import { fragment } from "../addresses.js";
import { setText } from "../cues.js";
import { clockReading, racerOf, showRacers, startClock } from "../racing.js";
import { complain, connection, one, room } from "./room.js";

let drawn = { address: null, racers: [], whole: 0 };
let wanted = null;
let ticking = null;

export function stopRace() {
  wanted = null;
  cancelAnimationFrame(ticking);
}

export async function showRace(race) {
  wanted = race;
  one("[data-after-race]")?.toggleAttribute("hidden", true);
  if (drawn.address !== race.address && !(await load(race))) return;
  show(null);
  if (race.started) run(race);
}

// A screen that was asleep or offline takes the race up where it now is.
function resume() {
  if (connection.status === "live" && wanted?.started && drawn.address === wanted.address) run(wanted);
}

connection.on("status", resume);
document.addEventListener("visibilitychange", resume);

async function load(race) {
  drawn = { address: null, racers: [], whole: 0 };
  one(".racers").replaceChildren();
  const html = await fragment(room, race.address);
  if (wanted !== race) return false;
  if (!html) {
    complain("The race could not be loaded. Reload to try again.");
    return false;
  }
  one(".racers").innerHTML = html;
  const racers = [...one(".racers").children].map(racerOf);
  drawn = { address: race.address, racers, whole: Math.max(...racers.flatMap(({ times }) => times)) };
  return true;
}

// By the server's clock, so that a screen that comes late joins the race in progress.
async function run(race) {
  const { now } = await connection.send({ type: "clock" });
  if (wanted !== race || !now) return;
  cancelAnimationFrame(ticking);
  const clock = startClock(0, drawn.racers[0].knots, Math.max(0, now - (race.started_at ?? 0)));
  const tick = () => {
    const ms = clock();
    show(ms);
    if (ms < drawn.whole) ticking = requestAnimationFrame(tick);
    else one("[data-after-race]")?.removeAttribute("hidden");
  };
  tick();
}

// Null is the starting line.
function show(ms) {
  setText(one("[data-clock]"), clockReading(ms ?? 0));
  showRacers(drawn.racers, ms ?? -1);
}
