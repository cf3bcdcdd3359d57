// A student follows the host, may wander off, and votes.

import { setText } from "../cues.js";
import "./detour.js";
import { drawPoll, isRight, letter, note, options, panel } from "./poll.js";
import { complain, connection, Follower, one, player, room, spelt } from "./room.js";

const RETRIED = ["rate", "storage"];

let live = null;
let wandering = false;
let poll = null;
const stored = {}; // by poll: what the server has acknowledged
let unsent = null;
let sending = false;
let refusal = "";

const follower = new Follower(
  () => (wandering ? null : live),
  () => wander(live !== null && (spelt(player.url) !== live || player.playing)),
);

function wander(away) {
  wandering = away;
  room.classList.toggle("astray", away);
  one("[data-rejoin]").hidden = !away || connection.isOver;
  if (connection.status === "live") setText(one("[data-connection]"), away ? "On your own" : "Live");
}

one("[data-rejoin]").addEventListener("click", () => {
  wander(false);
  player.pause();
  follower.follow();
  player.focus();
});

function drawVote() {
  if (!poll) return;
  const mine = unsent?.poll === poll.id ? unsent.choice : stored[poll.id];
  options().forEach((option, index) => {
    const button = option.querySelector("button");
    button.ariaPressed = String(index === mine);
    button.ariaDisabled = poll.status === "open" ? null : "true";
  });
  note([refusal, standing(mine)].join(" ").trim());
}

function standing(mine) {
  if (unsent?.poll === poll.id) {
    if (connection.isOver) return "Checking whether your vote arrived in time…";
    return connection.status === "live" ? "Sending…" : "Not sent yet. It goes as soon as you are back online.";
  }
  const first = poll.rounds.length > 1 ? stored[poll.rounds[0]] : undefined;
  const before = first === undefined ? "" : ` In round 1 you chose ${letter(first)}.`;
  if (mine === undefined) return (poll.status === "open" ? "Pick one." : "You did not vote.") + before;
  if (poll.status === "open") return `Your vote for ${letter(mine)} is saved. You can change it.${before}`;
  return `You chose ${letter(mine)}${isRight(mine, poll) ? ", which is right" : ""}.${before}`;
}

// One vote is in flight at a time, and is kept until the server has answered it.
async function sendVote() {
  if (sending || !unsent) return;
  const vote = unsent;
  sending = true;
  const answer = await connection.send({ type: "vote", ...vote });
  sending = false;
  if (answer.code === "offline" || answer.code === "ended") return drawVote();
  if (RETRIED.includes(answer.code)) return setTimeout(sendVote, 1000);
  if (answer.type === "ok") stored[vote.poll] = vote.choice;
  // It may be a repeat of a vote that was stored, but whose acknowledgement was lost.
  else if (stored[vote.poll] !== vote.choice) refuse(vote, answer.message);
  if (unsent === vote) unsent = null;
  drawVote();
  sendVote();
}

function refuse(vote, reason) {
  if (vote.poll === poll?.id) refusal = reason;
  else complain(`Your vote for ${letter(vote.choice)} in the earlier poll came too late, and was not counted.`);
}

// The socket closes with the class, so only a new one can say whether a last vote was stored.
function settleLastVote() {
  if (stored[unsent.poll] !== unsent.choice) {
    refuse(unsent, `The class ended before your vote for ${letter(unsent.choice)} arrived, so it was not counted.`);
  }
  unsent = null;
}

panel.addEventListener("click", ({ target }) => {
  const option = target.closest("button")?.closest(".option");
  if (!option || poll.status !== "open") return;
  unsent = { poll: poll.id, choice: options().indexOf(option) };
  refusal = "";
  drawVote();
  sendVote();
});

connection.on("votes", ({ votes }) => {
  Object.assign(stored, votes);
  if (unsent && connection.status === "ended") settleLastVote();
  drawVote();
});

connection.on("state", (state) => {
  const fresh = state.poll && state.poll.id !== poll?.id;
  if (fresh) refusal = "";
  poll = state.poll;
  drawPoll(poll);
  drawVote();
  if (fresh) panel.scrollIntoView({ block: "nearest" });
  live = spelt(state.address, "lab");
  if (live === spelt(player.url) && !player.playing) wander(false);
  follower.follow();
});

connection.on("status", (status) => {
  if (status === "live") sendVote();
  else if (status === "ended" && unsent) connection.connect();
  wander(wandering);
  drawVote();
});
