// Draws the race or the challenge that the host has put in place of the run.

import { setText } from "../cues.js";
import { showRace, stopRace } from "./racers.js";
import { connection, one, room } from "./room.js";

export const section = one(".detour");
export let detour = null;

connection.on("state", (state) => {
  const latest = state.ended ? null : state.detour;
  if (JSON.stringify(latest) === JSON.stringify(detour)) return;
  detour = latest;
  section.hidden = !detour;
  room.classList.toggle("on-detour", Boolean(detour));
  stopRace();
  if (!detour) return;
  for (const part of section.querySelectorAll("[data-kind]")) part.hidden = part.dataset.kind !== detour.kind;
  for (const link of section.querySelectorAll("a.button")) link.href = detour.address;
  setText(one("#detour-title"), detour.title ?? "A race on one clock");
  if (detour.kind === "race") showRace(detour);
  else one("[data-brief]").innerHTML = detour.html; // the server has escaped the lesson's words
  section.querySelector("h1").scrollIntoView({ block: "nearest" });
});
