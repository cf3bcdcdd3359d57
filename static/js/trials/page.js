// The trials page. The server plays trials only while this script keeps asking for more, so Stop,
// like closing the tab, ends the work.

import { patientFetch } from "../busy.js";
import { describeDot, glide, moveAmongDots } from "./dots.js";
import { patch, undisturbed } from "./redraw.js";

let asking = new AbortController();
let isRedrawing = false;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {() => void} replace */
function redraw(replace) {
  isRedrawing = true; // removing a field that is being edited fires its change event
  glide(() => undisturbed(replace));
  isRedrawing = false;
}

/**
 * @param {string} url
 * @param {AbortSignal} signal
 */
async function request(url, signal) {
  const response = await patientFetch(url, { signal });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { page, seconds: Number(response.headers.get("Retry-After")), status: response.status };
}

/**
 * Asks for more trials until there are no more to ask for.
 * @param {AbortSignal} signal
 * @param {number} pause Seconds to wait first, as a refusal asks.
 */
async function follow(signal, pause) {
  for (let next; (next = document.querySelector("[data-next]")?.getAttribute("data-next")); ) {
    if (pause) await new Promise((done) => setTimeout(done, 1000 * pause * (1 + Math.random())));
    const { page, seconds } = await request(next, signal);
    if (!page.querySelector("#at-scale") || page.querySelector("main")) return location.reload();
    redraw(() => patch(byId("results"), page.body));
    pause = seconds;
  }
  byId("announcement").textContent = document.querySelector("[data-announce]")?.textContent ?? "";
}

/** @param {(signal: AbortSignal) => Promise<void>} work It takes the place of any under way. */
function begin(work) {
  asking.abort();
  const { signal } = (asking = new AbortController());
  work(signal).catch((error) => {
    if (signal.aborted) return;
    if (!(error instanceof TypeError)) throw error;
    halt("The server cannot be reached.");
  });
}

/**
 * @param {string} url
 * @param {boolean} remember Whether it is a new place in the browser's history.
 */
function load(url, remember) {
  byId("results").setAttribute("aria-busy", "true");
  begin(async (signal) => {
    const { page, seconds, status } = await request(url, signal);
    const fresh = page.getElementById("trials");
    if (!fresh) return location.assign(url);
    redraw(() => byId("trials").replaceWith(fresh));
    if (remember && status !== 400) history.pushState(null, "", fresh.dataset.address);
    await follow(signal, seconds);
  });
}

/** @param {string} why */
function halt(why) {
  asking.abort();
  byId("results").removeAttribute("aria-busy");
  byId("announcement").textContent = why;
  const notice = Object.assign(document.createElement("b"), { id: "halted", textContent: why });
  document.getElementById("halted")?.remove();
  const stop = document.getElementById("stop");
  if (!stop) return byId("results").prepend(notice);
  stop.before(notice);
  stop.textContent = "Carry on";
}

function stopOrCarryOn() {
  if (!document.getElementById("halted")) return halt("Stopped.");
  byId("halted").remove();
  byId("stop").textContent = "Stop";
  begin((signal) => follow(signal, 0));
}

/**
 * @param {HTMLFormElement} form
 * @param {string} apply "settings" leaves a half-written fault out.
 */
function submit(form, apply) {
  const query = new URLSearchParams();
  for (const [key, value] of new FormData(form)) query.append(key, String(value));
  query.set("apply", apply);
  load(`${new URL(form.action).pathname}?${query}`, true);
}

document.addEventListener("click", (event) => {
  const { target, button, ctrlKey, metaKey, shiftKey, altKey } = event;
  if (!(target instanceof Element) || button || ctrlKey || metaKey || shiftKey || altKey) return;
  if (target.id === "stop") return stopOrCarryOn();
  const link = target.closest("a[data-trials]");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  scrollTo({ top: 0 });
  load(link.href, true);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(/** @type {HTMLFormElement} */ (event.target), "all");
});

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
  if (isRedrawing || !target.form || target.closest("[data-draft]")) return;
  if (target.id === "sweep") /** @type {HTMLInputElement} */ (byId("values")).value = "";
  submit(target.form, "settings");
});

document.addEventListener("input", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.id !== "slips") return;
  const rate = Math.round(target.valueAsNumber);
  const field = /** @type {HTMLInputElement} */ (document.querySelector(".assumption [name]"));
  field.value = rate ? `${rate}%` : "";
  document.querySelector(".assumption output")?.replaceChildren(`${rate}%`);
});

document.addEventListener("keydown", moveAmongDots);
document.addEventListener("pointerover", describeDot);
document.addEventListener("focusin", describeDot);
addEventListener("popstate", () => {
  const shown = new URL(byId("trials").dataset.address ?? "", location.href);
  if (shown.search !== location.search) load(location.href, false);
});
addEventListener("pagehide", () => document.getElementById("stop") && halt("Stopped."));

begin((signal) => follow(signal, document.querySelector(".notice[data-next]") ? 1 : 0));
