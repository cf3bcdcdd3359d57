// The player. Stepping is local; htmx fetches another run, or a panel that is not here yet.
// Every control is a link or a form first, so the page also works without this file.
// Other scripts use only what docs/dev/player-scripting.md lists.

import { atStep, changed, fragment, isStatic, load, morph, stepOf } from "./addresses.js";
import { keepAnswers } from "./choices.js";
import { Drawing, keepAddress, releaseAddress, showPlaying } from "./cues.js";
import { commandFor } from "./keys.js";
import { keepLies, showRefusal } from "./lab.js";
import { drawShare } from "./share.js";
import { showActors } from "./stage.js";

const PANELS = ["view", "side", "wire", "lab", "per_day"];
const PASSING = ".asks, .question, .ending";
const HURRY_MS = 400;

export class Player {
  constructor(root) {
    this.root = root;
    this.ownsAddress = !root.matches(".guest");
    this.waiting = [];
    this.fetching = false;
    this.timer = null;
    this.simple = !root.matches(":target") && root.dataset.simple;
    this.lessonRuns = root.closest(".embedded") && [...this.all("[data-run-name]")].map((link) => link.dataset.runName);
    root.addEventListener("click", (event) => this.click(event));
    root.addEventListener("submit", (event) => {
      if (!event.target.closest(".lab, .projection")) return;
      event.preventDefault();
      this.submit(event.target, event.submitter);
    });
    root.addEventListener("input", ({ target }) => {
      if (target.matches("[data-scrubber]")) this.jump(target.valueAsNumber);
    });
    root.addEventListener("change", ({ target }) => {
      if (target.matches("[data-speed]")) this.setPlaying(Boolean(this.timer));
      else if (target.closest(".lab, .projection") && !target.closest("[data-draft]")) this.submit(target.form);
    });
    root.addEventListener("focusin", ({ target }) => {
      if (root.closest(".lesson") && target.matches(":focus-visible")) showWhole(this.one(".screen"));
    });
    this.adopt(isStatic && this.ownsAddress ? location.href : undefined);
    if (this.step) showActors(root, this.ownsAddress && !location.hash && !this.one(".lab"));
  }

  one(selector) {
    return this.root.querySelector(selector);
  }

  all(selector) {
    return this.root.querySelectorAll(selector);
  }

  // Take over what the server has just drawn.
  adopt(address = this.root.dataset.address) {
    this.keepToLessonRuns();
    this.drawing = new Drawing(this.root);
    this.last = Number(this.one("[data-scrubber]").max);
    this.url = new URL(address, location.href);
    this.step = Math.max(0, Math.min(Math.trunc(stepOf(this.url)) || 0, this.last));
    this.draw();
  }

  // Commands given during a fetch wait for it, so none is lost or lands on the old run.
  enqueue(command) {
    this.waiting.push(command);
    this.drain();
  }

  drain() {
    while (this.waiting.length && !this.fetching) this.waiting.shift()();
  }

  command(name) {
    this.enqueue(() => {
      if (name === "toggle" && this.root.closest('[data-without~="runs"]')) return;
      if (name === "toggle") return this.switchRun(this.one("[data-toggle]"));
      if (name === "play" && !this.timer && this.step === this.last) this.go(0);
      this.setPlaying(name === "play" && !this.timer);
      const steps = { reset: 0, back: this.step - 1, next: this.step + 1 };
      if (name in steps) this.go(steps[name]);
    });
  }

  jump(step) {
    this.enqueue(() => {
      this.setPlaying(false);
      this.go(step);
    });
  }

  go(step) {
    // Motion that the next step would cut short is only in the way of it.
    this.root.classList.toggle("hurried", performance.now() - this.wentAt < HURRY_MS);
    this.wentAt = performance.now();
    this.keepFocus();
    this.step = Math.max(0, Math.min(this.last, step));
    this.url = atStep(this.url, this.step);
    this.draw();
    if (this.step) showActors(this.root, this.ownsAddress || this.root.matches(":focus-within, :hover"));
  }

  setPlaying(playing) {
    clearTimeout(this.timer);
    this.timer = null;
    if (playing) {
      // Long enough to read the caption.
      const reading = this.step ? 900 + 16 * (this.drawing.frame(this.step)?.text.length ?? 60) : 200;
      const advance = () => {
        if (!this.timer) return;
        this.go(this.step + 1);
        this.setPlaying(this.step < this.last);
      };
      this.timer = setTimeout(() => this.enqueue(advance), reading / this.one("[data-speed]").value);
    }
    showPlaying(this.one('[data-do="play"]'), playing);
    this.root.dispatchEvent(new CustomEvent("loopwalk:playing", { bubbles: true }));
  }

  get playing() {
    return Boolean(this.timer);
  }

  pause() {
    this.setPlaying(false);
  }

  focus({ preventScroll = true } = {}) {
    this.one(".caption").focus({ preventScroll });
  }

  idle() {
    return new Promise((resolve) => this.enqueue(resolve));
  }

  // Show the run and step at a player's address, fetching only if the run is another one.
  open(address, { refresh = false } = {}) {
    this.enqueue(() => this.visit(address, refresh));
  }

  // Once the player is free, go where `choose` says, ahead of whatever was pressed meanwhile.
  steer(choose, arrived) {
    this.enqueue(() => {
      const address = choose();
      if (!address) return;
      this.pause();
      this.waiting.unshift(() => {
        this.syncLab(true);
        arrived(address);
      });
      this.visit(address, false);
    });
  }

  visit(address, refresh) {
    const url = new URL(address, location.href);
    const step = stepOf(url);
    const [there, here] = [url, this.url].map((each) => changed(atStep(each, 0), "view=").href);
    if (refresh || !(step >= 0) || there !== here) {
      return this.fetch(url, { keepDraft: false });
    }
    this.step = Math.min(step, this.last);
    this.url = url;
    this.draw();
  }

  // Ask again for the part of a long run that could not be loaded.
  retry() {
    if (!this.one("[data-trouble]").hidden) this.refill();
  }

  switchRun(link) {
    if (link && !link.matches("[aria-current]")) this.fetch(link.href, { remember: true });
  }

  click(event) {
    if (event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const axis = event.target.closest("[data-axis]");
    if (axis) return this.jump(this.stepNear(axis, event.clientX));
    const control = event.target.closest("a, button");
    const data = { ...control?.dataset };
    const href = control?.href;
    if (data.do) this.command(data.do);
    else if (control?.matches(".all-controls")) this.showAllControls();
    else if (control?.matches(".asks")) this.showQuestion();
    else if (data.go) this.jump(Number(data.go));
    else if (data.places) this.enqueue(() => this.switchRun(control));
    else if ("load" in data) this.enqueue(() => this.fetch(href, { remember: true }));
    else if (data.fetch && !isStatic) this.enqueue(() => this.fetch(changed(this.url, data.fetch)));
    else if (data.show || data.fetch) this.enqueue(() => this.show(data.show ?? data.fetch));
    else return;
    event.preventDefault();
    control.closest("[popover]")?.hidePopover();
    if (data.fetch === "lab=open") this.enqueue(() => this.one(".lab")?.scrollIntoView({ block: "nearest" }));
    else if (control.closest(".days")) this.enqueue(() => this.one(".screen").scrollIntoView({ block: "nearest" }));
    else if ("reveal" in data) this.one(".side").scrollIntoView({ block: "nearest" });
    else if (control.closest(".runs, .remarks")) this.one(".stage").scrollIntoView({ block: "nearest" });
  }

  showAllControls() {
    const hadFocus = document.activeElement.matches(".all-controls");
    this.simple = false;
    delete this.root.dataset.simple;
    if (hadFocus) (this.one(".opens-lab") ?? this.one(".caption")).focus({ preventScroll: true });
  }

  // The instruments come with the first step, and the means to experiment with the last.
  reveal() {
    const hasMore = this.step === this.last || this.url.searchParams.size > (isStatic ? 1 : 0);
    if (!this.simple || hasMore) return this.showAllControls();
    if (this.step) this.simple = "playing";
    this.root.dataset.simple = this.simple;
  }

  showQuestion() {
    const question = this.one('.question[data-state="on"]');
    question.focus({ preventScroll: true });
    question.scrollIntoView({ block: "nearest" });
  }

  // A question or an ending goes away with its step, and must not take the keys with it.
  keepFocus() {
    if (this.root.contains(document.activeElement) && document.activeElement.closest(PASSING)) {
      this.focus();
    }
  }

  stepNear(axis, x) {
    const { left, width } = axis.getBoundingClientRect();
    const { frames, first } = this.drawing;
    const places = frames.map((frame, index) => [first + index, parseFloat(frame.x)]);
    const landmarks = axis.dataset.axis.split(" ").filter(Boolean).map((pair) => pair.split(":").map(Number));
    const gap = ([, at]) => Math.abs(at - (100 * (x - left)) / width);
    return [...landmarks, ...places].reduce((best, each) => (gap(each) <= gap(best) ? each : best))[0];
  }

  show(query) {
    const hadFocus = document.activeElement.closest(".call");
    this.url = changed(this.url, query);
    this.draw();
    if (hadFocus?.hidden) this.one(".inspector").focus();
  }

  submit(form, button) {
    const fields = new URLSearchParams(new FormData(form));
    if ("adjusts" in form.dataset) {
      const query = new URLSearchParams({ per_day: fields.get("per_day") });
      return this.enqueue(() => this.fetch(changed(this.url, query)));
    }
    fields.set("apply", button?.value ?? "settings");
    // Enter in a field both changes it and submits the form.
    const ticket = (this.latestSubmit = {});
    this.enqueue(() => {
      if (ticket !== this.latestSubmit && !button) return;
      const url = this.withPanels(new URL(`${form.action}?${fields}`));
      this.setPlaying(false);
      this.fetch(url, { remember: true, keepDraft: !button });
    });
  }

  // The address, with the panels that are open here.
  withPanels(url) {
    return changed(url, PANELS.map((key) => [key, this.url.searchParams.get(key) ?? ""]));
  }

  async fetch(url, { remember = false, keepDraft = true } = {}) {
    this.fetching = true;
    this.keepFocus();
    this.refilling?.abort();
    const [before, wanted] = [this.url, new URL(url, location.href)];
    const speed = this.one("[data-speed]").value;
    const unfolded = this.all(".lab details[open]");
    const restoreAnswers = keepAnswers(this.root);
    const restoreLies = keepLies(this.root);
    const failed = !(await load(this.root, wanted, !this.ownsAddress));
    restoreLies();
    this.fetching = false;
    if (failed) this.complain();
    else {
      if (remember && this.ownsAddress && !isStatic) this.remember(before);
      this.one("[data-speed]").value = speed;
      for (const details of unfolded) details.open = true;
      restoreAnswers();
      if (!this.waiting.length) this.syncLab(keepDraft);
      this.adopt(isStatic ? (this.ownsAddress ? before : wanted) : undefined);
      this.setPlaying(Boolean(this.timer) && this.step < this.last);
    }
    this.drain();
  }

  // A fetched player offers every run, since its address does not say which lesson it is in.
  keepToLessonRuns() {
    if (!this.lessonRuns) return;
    if (!this.lessonRuns.length) this.one(".switch")?.remove();
    for (const link of this.all("[data-run-name]:not([aria-current])")) {
      if (!this.lessonRuns.includes(link.dataset.runName)) link.remove();
    }
  }

  complain() {
    const trouble = this.one("[data-trouble]");
    trouble.textContent = "That could not be loaded. Is the server running? Reload to try again.";
    trouble.hidden = false;
  }

  // Fetch more of a long run. Stepping goes on meanwhile, through the margin of what is here.
  async refill() {
    if (isStatic || this.fetching || (this.refilling && !this.refilling.signal.aborted)) return;
    const request = (this.refilling = new AbortController());
    const asked = this.url.href;
    const text = await fragment(this.root, this.url, !this.ownsAddress, request.signal);
    if (request.signal.aborted) return;
    if (text) {
      const speed = this.one("[data-speed]");
      const { value } = speed;
      await morph(this.root, text);
      this.keepToLessonRuns();
      speed.value = value;
      showPlaying(this.one('[data-do="play"]'), Boolean(this.timer));
      this.drawing = new Drawing(this.root);
    } else this.complain();
    request.abort();
    if (text && !this.paint() && this.url.href !== asked) this.refill();
  }

  // Another run or experiment gets its own entry in the history; a step does not.
  remember(before) {
    const now = new URL(this.root.dataset.address, location.href);
    if (now.href === before.href) return;
    releaseAddress();
    try {
      history.pushState(null, "", now);
    } catch {
      // Rationed by the browser; draw() still brings the address up to date.
    }
  }

  // Morphing keeps what was typed. Show what the server made of it, except where typing goes on.
  syncLab(keepDraft) {
    for (const field of this.all(".lab input, .lab select")) {
      const typing = field === document.activeElement && field.type === "text";
      if (field.closest("[data-draft]") ? keepDraft : typing) continue;
      if (field.options) for (const option of field.options) option.selected = option.defaultSelected;
      else if (field.type === "checkbox") field.checked = field.defaultChecked;
      else field.value = field.defaultValue;
    }
    this.one(".lab details:has([aria-invalid])")?.setAttribute("open", "");
    showRefusal(this.root);
  }

  draw() {
    if (!this.paint()) this.refill();
    if (this.ownsAddress) keepAddress(this.url);
    this.root.dispatchEvent(new CustomEvent("loopwalk:step", { bubbles: true }));
  }

  // Shows what it can of the step, and says whether all that it needs is here.
  paint() {
    const { root, step, url, drawing } = this;
    const frame = drawing.frame(step);
    this.one("[data-scrubber]").value = step;
    if (!frame) return false;
    root.dataset.step = step;
    this.reveal();
    drawing.show(step);
    for (const key of ["view", "side"]) root.dataset[key] = url.searchParams.get(key) ?? "";
    this.one("[data-scrubber]").setAttribute("aria-valuetext", `${frame.count}: ${frame.title}`);
    this.drawLinks();
    drawShare(root, url);
    const hasCall = this.drawCall(url.searchParams.get("call") ?? String(frame.call));
    for (const box of this.all("[data-scrolls]")) scrollToPresent(box);
    return hasCall && drawing.low <= step && step <= drawing.high;
  }

  // Links stay true, for a new tab or a copied address.
  drawLinks() {
    const { step, url } = this;
    const targets = { reset: 0, back: Math.max(0, step - 1), next: Math.min(this.last, step + 1) };
    for (const link of this.all("a[data-do]")) {
      link.href = atStep(url, targets[link.dataset.do]);
      link.ariaDisabled = targets[link.dataset.do] === step ? "true" : null;
    }
    for (const link of this.all("[data-places]")) {
      link.href = this.withPanels(atStep(link.href, link.dataset.places.split(" ")[step]));
    }
    for (const link of this.all("[data-load]")) {
      const { href } = this.withPanels(link.href);
      if (link.href !== href) link.href = href;
    }
    for (const link of this.all("[data-show], [data-fetch]:not([data-reveal]), [data-follow]")) {
      const query = link.dataset.show ?? link.dataset.fetch ?? link.dataset.follow;
      link.href = changed(url, query);
      if ("follow" in link.dataset) link.pathname = link.pathname.replace(/^\/embed\//, "/play/");
      if (!link.closest(".tabs, .formats")) continue;
      const [[key, value]] = new URLSearchParams(query);
      link.ariaCurrent = (url.searchParams.get(key) ?? "") === value ? "true" : null;
    }
  }

  drawCall(number) {
    const calls = [...this.all("[data-call]")];
    if (!calls.length || !this.root.dataset.side) return true;
    const wire = this.url.searchParams.get("wire") ?? "";
    const ofCall = calls.filter((call) => call.dataset.call === number);
    const shown = ofCall.find((call) => call.dataset.wire === wire) ?? ofCall[0];
    if (shown || isStatic) for (const call of calls) call.hidden = call !== shown;
    return Boolean(shown); // a long run's calls come a few at a time
  }
}

// A browser brings only the focused control into view, and the keys move all the rest.
function showWhole(screen) {
  if (screen.offsetHeight <= innerHeight) screen.scrollIntoView({ block: "nearest" });
}

// Scroll a panel, and never the page, to what this step shows.
function scrollToPresent(box) {
  const present = box.querySelectorAll('[data-state="now"]');
  const view = box.getBoundingClientRect();
  if (!present.length || !view.height) return;
  const first = present[0].getBoundingClientRect();
  const last = present[present.length - 1].getBoundingClientRect();
  const top = view.top + (box.querySelector(".names")?.clientHeight ?? 0) + 8;
  const below = last.bottom + 12 - view.bottom;
  if (below > 0 || box.matches(".transcript")) box.scrollTop += Math.min(below, last.top - top);
  else if (first.top < top) box.scrollTop += Math.max(first.top - top, below);
  if (last.left < view.left) box.scrollLeft += last.left - view.left - 16;
  else if (last.right > view.right) box.scrollLeft += Math.min(last.left - view.left, last.right - view.right);
}

export const players = [...document.querySelectorAll(".player")].map((root) => new Player(root));
const main = players.find((player) => player.ownsAddress);

addEventListener("keydown", (event) => {
  // A page's one player takes its keys; of a lesson's several, the one in focus does.
  const player = players.find(({ root }) => !root.closest(".lesson") || root.contains(event.target));
  const command = player && !player.one(".screen").hidden && commandFor(event);
  if (!command) return;
  event.preventDefault();
  player.command(command);
});

addEventListener("popstate", () => {
  if (!main || isStatic || location.pathname + location.search === main.url.pathname + main.url.search) return;
  releaseAddress();
  const { href } = location;
  main.enqueue(() => main.fetch(href, { keepDraft: false }));
});
