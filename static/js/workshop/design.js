// An open design's plot. It follows the marks, which name the runs once they have all been played.

import { describeDot, moveAmongDots } from "../trials/dots.js";
import { part } from "../parts.js";
import { post } from "./requests.js";

const plot = /** @type {HTMLFormElement} */ (part("plot"));
/** @type {string | undefined} The tokens of the runs, which is empty while they are being played. */
let trials;
let drawing = new AbortController();

/** @param {string} [day] In place of the one that is chosen. */
async function draw(day) {
  drawing.abort();
  const { signal } = (drawing = new AbortController());
  const asked = { ...Object.fromEntries(new FormData(plot)), ...(day && { day }), runs: trials ? trials.split(" ") : [] };
  plot.ariaBusy = "true";
  try {
    let answer;
    do answer = await post(plot.action, asked, signal);
    while (answer.due);
    show(answer.html);
  } catch (error) {
    if (signal.aborted) return;
    plot.textContent = `The trials could not be plotted. ${/** @type {Error} */ (error).message}`;
  }
  plot.ariaBusy = null;
}

/** @param {string} html */
function show(html) {
  const focused = plot.contains(document.activeElement) ? document.activeElement?.id : "";
  plot.innerHTML = html;
  if (focused) document.getElementById(focused)?.focus();
  for (const dot of plot.querySelectorAll(".lane a")) {
    // The student's own trial plays on this page. Leaving for a pattern's would lose the plot.
    if (dot.closest(".own")) dot.setAttribute("data-run", dot.getAttribute("href")?.split("/").at(-3) ?? "");
    else dot.setAttribute("target", "_blank");
  }
}

new MutationObserver(() => {
  const marked = /** @type {HTMLElement | null} */ (part("marks").querySelector("[data-trials]"))?.dataset;
  plot.hidden = !marked;
  if (marked?.trials === trials) return;
  trials = marked?.trials;
  plot.querySelectorAll(".own").forEach((stale) => stale.remove());
  if (marked) draw(marked.day);
  else drawing.abort();
}).observe(part("marks"), { childList: true });

plot.onchange = () => draw();
plot.addEventListener("keydown", moveAmongDots);
plot.addEventListener("pointerover", describeDot);
plot.addEventListener("focusin", describeDot);
part("result").addEventListener("click", (event) => {
  if (!(/** @type {Element} */ (event.target).closest("[data-run]")) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  new MutationObserver((_, once) => {
    once.disconnect();
    part("replay").scrollIntoView();
  }).observe(part("replay"), { childList: true });
});
