// What every homework page gains from a script. Each of them works without it, but for exercises.

import "../your-work/signed-out.js";

const FIRST_POLL_MS = 500;
const LAST_POLL_MS = 30_000;
/** The first use of Intl is slow, and most pages need none. */
const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** A deadline is shown in the instructor's time zone, and also in the reader's if that differs. */
function addLocalTimes() {
  for (const element of document.querySelectorAll("time[data-local]")) {
    const written = element.getAttribute("datetime") ?? "";
    const moment = new Date(written);
    const offsetMinutes = (Date.parse(`${written.slice(0, 19)}Z`) - moment.getTime()) / 60_000;
    if (Math.round(offsetMinutes) === -moment.getTimezoneOffset()) continue;
    const local = moment.toLocaleString("en-GB", { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
    element.after(` (${local} on your clock)`);
  }
}

function offerOwnZone() {
  const select = document.querySelector("select[name=time_zone]");
  if (!(select instanceof HTMLSelectElement) || select.value) return;
  // Browsers still use some old names, such as Asia/Calcutta, that a server may not know.
  const names = [...select.options].map(({ value }) => value);
  select.value = names.includes(ownZone()) ? ownZone() : (names.find(isOwnZone) ?? "");
}

/** @param {string} timeZone */
function isOwnZone(timeZone) {
  try {
    return Intl.DateTimeFormat(undefined, { timeZone }).resolvedOptions().timeZone === ownZone();
  } catch {
    return false;
  }
}

/** @param {HTMLElement} button */
async function copy(button) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById(button.dataset.copies ?? ""));
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected"; // there is no clipboard over plain HTTP
  }
}

/** Redraws the marks, less and less often, until the server has given them all. */
async function awaitMarks() {
  for (let pause = FIRST_POLL_MS; ; pause = Math.min(pause * 1.5, LAST_POLL_MS)) {
    const shown = document.querySelector("[data-live][data-waiting]");
    if (!shown) return;
    await new Promise((resolve) => setTimeout(resolve, pause));
    const html = await fetch(location.href).then((response) => response.text(), () => "");
    const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("[data-live]");
    if (!fresh) continue;
    for (const { id } of shown.querySelectorAll("details[open]")) fresh.querySelector(`#${id}`)?.setAttribute("open", "");
    const focused = shown.contains(document.activeElement) && document.activeElement?.getAttribute("href");
    shown.replaceWith(fresh);
    [...fresh.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
  }
}

/** @type {Set<HTMLFormElement>} */
const sent = new Set();

/** @param {SubmitEvent} event */
function submitting(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  // The player would take this for Run it.
  if (event.submitter?.id === "hand-in") event.stopPropagation();
  if (!("once" in form.dataset)) return;
  // A double click would make two, and only the second's secret would be kept.
  if (sent.has(form)) event.preventDefault();
  sent.add(form);
  setTimeout(() => sent.delete(form), 5000);
}

addEventListener("submit", submitting, true);
addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.copies) copy(target);
});
// Back must not show a page from memory to whoever sits down after a student has signed out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
// Nor must it offer to send a student's form again.
if (document.querySelector("[data-answers-a-form]")) history.replaceState(null, "", "../");
addLocalTimes();
offerOwnZone();
awaitMarks();
