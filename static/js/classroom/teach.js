// Teach opens a room at the step on screen, which is seldom the one that the server drew.

import { players } from "../player.js";

addEventListener("submit", ({ target: form }) => {
  const url = form.matches("[data-teach]") && players.find(({ root }) => root.contains(form))?.url;
  if (url) form.elements.address.value = url.pathname + url.search;
});
