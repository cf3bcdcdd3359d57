// Draws the poll. Whatever a person typed is set as text, never as markup.

import { setText } from "../cues.js";
import { connection, counted, one } from "./room.js";

const PHASES = { open: "Vote now", closed: "Voting is closed", tallied: "How the class voted", revealed: "Results" };

export const panel = one(".poll");
export const letter = (index) => String.fromCharCode(65 + index);
export const options = () => [...panel.querySelectorAll(".option")];
export const copyOf = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
export const isRight = (index, { right, also_right = [] }) => index === right || also_right.includes(index);
export const note = (text) => setText(one("[data-note]"), text);

let drawn = "";

export function drawPoll(poll) {
  const now = JSON.stringify([poll?.id, poll?.status]);
  if (now === drawn) return;
  drawn = now;
  panel.hidden = !poll;
  if (!poll) return;
  if (panel.dataset.poll !== String(poll.id)) {
    panel.dataset.poll = poll.id;
    setText(one("#poll-question"), poll.question);
    one(".options").replaceChildren(...poll.choices.map(option));
  }
  panel.dataset.status = poll.status;
  setText(one("[data-phase]"), (poll.rounds.length > 1 ? "Second round · " : "") + PHASES[poll.status]);
  options().forEach((element, index) => drawResult(element, index, poll));
}

function option(text, index) {
  const element = copyOf("option");
  element.querySelector(".letter").textContent = letter(index);
  element.querySelector(".words").textContent = text;
  return element;
}

function drawResult(element, index, poll) {
  const { tallies = [], reasons = [] } = poll;
  element.classList.toggle("right", isRight(index, poll));
  element.querySelector(".is-right").textContent = isRight(index, poll) ? "✓ Right" : "";
  element.querySelector(".reason").textContent = reasons[index] ?? "";
  const portions = tallies.map((tally, round) => portion(tally, index, tallies.length > 1 ? `Round ${round + 1}` : ""));
  element.querySelector(".portions").replaceChildren(...portions);
}

function portion(tally, index, label) {
  const percent = Math.round((100 * tally[index]) / (tally.reduce((sum, each) => sum + each) || 1));
  const element = copyOf("portion");
  element.querySelector("span").textContent = label;
  element.querySelector(".fill").setAttribute("width", `${percent}%`);
  element.querySelector("b").textContent = `${percent}% (${tally[index].toLocaleString("en")})`;
  return element;
}

// For the host and the projector: the poll, and how many have voted but not for what.
export function watchPoll() {
  let poll = null;
  let counts = {};
  const draw = () => {
    drawPoll(poll);
    if (!poll) return;
    const answered = Math.max(poll.answered, counts.poll === poll.id ? counts.answered : 0);
    note(counted(answered, "vote") + (poll.status === "open" ? " so far" : ""));
  };
  connection.on("state", (state) => draw((poll = state.poll)));
  connection.on("counts", (latest) => draw((counts = latest)));
}
