"use strict";
var loopwalkPlayer = (() => {
  var __defProp = Object.defineProperty;
  var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __export = (target, all) => {
    for (var name in all)
      __defProp(target, name, { get: all[name], enumerable: true });
  };
  var __copyProps = (to, from, except, desc) => {
    if (from && typeof from === "object" || typeof from === "function") {
      for (let key of __getOwnPropNames(from))
        if (!__hasOwnProp.call(to, key) && key !== except)
          __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
    }
    return to;
  };
  var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

  // static/js/player.js
  var player_exports = {};
  __export(player_exports, {
    Player: () => Player,
    players: () => players
  });

  // static/js/busy.js
  var TRIES = 10;
  async function patientFetch(address, options) {
    for (let tries = 1; ; tries++) {
      const response = await fetch(address, options);
      if (!response.headers.has("Loopwalk-Busy") || tries === TRIES) return response;
      await new Promise((resume) => setTimeout(resume, 1e3 * Number(response.headers.get("Retry-After"))));
    }
  }

  // static/js/lab.js
  var press = Promise.resolve();
  function released() {
    return press;
  }
  function showField(field) {
    field?.closest(".lab .control, .lab .field-error")?.scrollIntoView({ block: "nearest" });
  }
  function showRefusal(root) {
    const error = root.querySelector(".lab form .field-error");
    showField(root.querySelector(".lab .control:focus-within") ?? error);
  }
  function keepLies(root) {
    const typed = /* @__PURE__ */ new Map();
    const note = ({ target }) => target instanceof HTMLTextAreaElement && typed.set(target, target.value);
    root.addEventListener("input", note);
    return () => {
      root.removeEventListener("input", note);
      for (const [box, text] of typed) if (box.value !== text) box.value = text;
    };
  }
  addEventListener("pointerdown", ({ target, button }) => {
    const pressable = ".lab :is(button, summary, label, a, [type=checkbox])";
    if (button !== 0 || !(target instanceof Element) || !target.closest(pressable)) return;
    if (target.matches("select")) return;
    press = new Promise((done) => {
      const afterClick = () => setTimeout(done);
      addEventListener("pointerup", afterClick, { once: true });
      addEventListener("pointercancel", afterClick, { once: true });
    });
  });
  addEventListener("popstate", () => {
    const field = document.querySelector(".lab input:focus");
    if (!(field instanceof HTMLInputElement)) return;
    field.value = field.defaultValue;
    field.blur();
  });
  addEventListener("keyup", ({ key }) => {
    if (key === "Tab") showField(document.activeElement);
  });
  addEventListener("click", (event) => {
    const fields = event.target instanceof Element && event.target.closest("#fault-add")?.parentElement;
    if (!fields || !(event.detail || fields.matches(":focus-within"))) return;
    const choice = fields.querySelector("select");
    if (!choice || choice.value) return;
    event.preventDefault();
    choice.setCustomValidity("Choose what to break.");
    choice.reportValidity();
    for (const type of ["input", "blur"]) {
      choice.addEventListener(type, () => choice.setCustomValidity(""), { once: true });
    }
  });

  // static/js/addresses.js
  var isStatic = "static" in document.documentElement.dataset;
  addEventListener("htmx:config:request", ({ detail }) => {
    detail.ctx.fetch = (...request) => patientFetch(...request).finally(released);
  });
  function changed(url, query = "") {
    const result = new URL(url, location.href);
    for (const [key, value] of new URLSearchParams(query)) {
      if (value) result.searchParams.set(key, value);
      else result.searchParams.delete(key);
    }
    return result;
  }
  function atStep(url, step) {
    if (isStatic) return changed(url, `call=&step=${step}`);
    const result = changed(url, "call=");
    result.pathname = result.pathname.replace(/[^/]+\/$/, `${step}/`);
    return result;
  }
  function stepOf(url) {
    return Number(isStatic ? url.searchParams.get("step") : url.pathname.split("/").at(-2));
  }
  var swapping = (root) => ({ source: root, sourceElement: root, target: root, swap: "outerMorph" });
  var asking = (root, guest) => guest ? { "Loopwalk-Player": root.id } : {};
  function morph(root, text) {
    return htmx.swap({ ...swapping(root), text });
  }
  async function fragment(root, url, guest, signal) {
    try {
      const response = await patientFetch(url, { headers: { "HX-Request": "true", ...asking(root, guest) }, signal });
      return response.ok ? await response.text() : "";
    } catch {
      return "";
    }
  }
  async function load(root, url, guest) {
    root.setAttribute("aria-busy", "true");
    if (!isStatic) {
      await htmx.ajax("GET", url.pathname + url.search, { ...swapping(root), headers: asking(root, guest) });
    } else if (!guest) {
      location.assign(url);
      await new Promise((back) => addEventListener("pageshow", back, { once: true }));
      root.removeAttribute("aria-busy");
    } else {
      const script = document.createElement("script");
      script.src = url.href.replace(/\.html(\?.*)?$/, ".js");
      await new Promise((done) => {
        script.onload = script.onerror = done;
        document.head.append(script);
      });
      script.remove();
      const text = script.drawn?.replaceAll("compact-guest", root.id);
      if (text) await morph(root, text);
    }
    const swapped = !root.hasAttribute("aria-busy");
    root.removeAttribute("aria-busy");
    return swapped;
  }

  // static/js/choices.js
  function keepAnswers(root) {
    const name = (choice) => `${choice.parentElement?.textContent}
${choice.textContent}`;
    const opened = new Set([...root.querySelectorAll(".choice[open]")].map(name));
    return () => {
      for (const choice of root.querySelectorAll(".choice")) {
        choice.toggleAttribute("open", opened.has(name(choice)));
      }
    };
  }
  addEventListener("click", ({ target }) => {
    const choice = target instanceof Element && target.closest(".choice > summary")?.parentElement;
    if (!choice) return;
    choice.addEventListener("toggle", () => choice.scrollIntoView({ block: "nearest" }), { once: true });
  });

  // static/js/cues.js
  var Drawing = class {
    constructor(root) {
      const all = (selector) => [...root.querySelectorAll(selector)];
      this.frames = JSON.parse(root.querySelector('script[type="application/json"]').textContent);
      [this.first, this.low, this.high] = (root.dataset.window ?? "0 0 Infinity").split(" ").map(Number);
      this.cues = all("[data-at]").map((element) => ({
        element,
        changes: element.dataset.at.split("|").map((change) => change.split(":"))
      }));
      this.texts = all("[data-text]");
      this.attributes = all("[data-set]");
      this.pulses = all(".pulse");
    }
    frame(step) {
      return this.frames[step - this.first];
    }
    show(step) {
      for (const { element, changes } of this.cues) {
        const state = changes.findLast(([from]) => from <= step)?.[1] ?? "";
        if ("says" in element.dataset) setText(element, state);
        else if (element.dataset.state !== state) element.dataset.state = state;
      }
      const frame = this.frame(step);
      for (const element of this.texts) setText(element, frame[element.dataset.text]);
      for (const element of this.attributes) {
        const [name, key] = element.dataset.set.split(":");
        element.setAttribute(name, frame[key]);
      }
      for (const animation of this.pulses.flatMap((pulse) => pulse.getAnimations())) {
        animation.currentTime = 0;
      }
    }
  };
  function setText(element, text) {
    if (element.textContent === text) return;
    if (element.childNodes.length === 1 && element.firstChild instanceof Text) element.firstChild.data = text;
    else element.textContent = text;
  }
  function showPlaying(button, playing) {
    button.querySelector("use").setAttribute("href", playing ? "#i-pause" : "#i-play");
    setText(button.querySelector("span"), playing ? "Pause" : "Play");
  }
  var retry;
  function keepAddress(url) {
    clearTimeout(retry);
    if (location.pathname + location.search === url.pathname + url.search) return;
    try {
      history.replaceState(null, "", url);
    } catch {
    }
    retry = setTimeout(keepAddress, 400, url);
  }
  function releaseAddress() {
    clearTimeout(retry);
  }

  // static/js/keys.js
  var COMMANDS = {
    " ": "play",
    ArrowRight: "next",
    PageDown: "next",
    ArrowLeft: "back",
    PageUp: "back",
    r: "reset",
    R: "reset",
    f: "toggle",
    F: "toggle"
  };
  function commandFor(event) {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return null;
    if (document.querySelector("dialog[open]")) return null;
    const command = COMMANDS[key];
    if (!command || event.repeat && command !== "next" && command !== "back") return null;
    if (target.closest(".for-host")) {
      if (key.startsWith("Page") || key.startsWith("Arrow") && target.matches("select")) return command;
    }
    if (target.matches("[data-speed]")) return key.startsWith("Page") ? command : null;
    if (target.matches("input:not([data-scrubber]), select, textarea, [contenteditable]")) return null;
    if (key === " " && target.matches("button, summary")) return null;
    return command;
  }

  // static/js/share.js
  function drawShare(root, url) {
    const link = root.querySelector('[data-share="link"]');
    if (!link) return;
    link.value = url;
    const framed = new URL(url);
    framed.pathname = framed.pathname.replace("/play/", "/embed/");
    framed.searchParams.delete("lab");
    const code = root.querySelector('[data-share="frame"]');
    const source = framed.href.replaceAll("&", "&amp;");
    code.value = code.defaultValue.replace(/src="[^"]*"/, () => `src="${source}"`);
  }
  async function copyFrom(field) {
    field.focus();
    field.setSelectionRange(0, field.value.length);
    if (!navigator.clipboard) return document.execCommand("copy");
    return navigator.clipboard.writeText(field.value).then(() => true, () => document.execCommand("copy"));
  }
  var NOT_COPIED = "It is selected: copy it with your keyboard, or by holding a finger on it.";
  addEventListener("click", async ({ target }) => {
    if (!target.dataset?.copy) return;
    const field = document.querySelector(`[data-share="${target.dataset.copy}"]`);
    const said = document.querySelector("[data-copied]");
    said.textContent = await copyFrom(field) ? "Copied." : NOT_COPIED;
  });

  // static/js/stage.js
  var MARGIN = 6;
  var PHONE = matchMedia("(max-width: 820px)");
  function showActors(root, mayMovePage) {
    const drawings = PHONE.matches ? ".pictures, .view:not(.topology)" : ".pictures[tabindex]";
    const pictures = [...root.querySelectorAll(drawings)].find((each) => each.clientHeight);
    const panel = root.querySelector(".console");
    if (!pictures) return;
    const actors = acting(pictures);
    const view = pictures.getBoundingClientRect();
    for (const actor of actors) {
      const box = actor.getBoundingClientRect();
      pictures.scrollLeft += overhang(box.left, box.right, view.left, view.right);
      pictures.scrollTop += overhang(box.top, box.bottom, view.top, view.bottom);
    }
    if (!mayMovePage || !panel || getComputedStyle(panel).position !== "sticky") return;
    const { top: floor, bottom } = panel.getBoundingClientRect();
    if (floor > innerHeight || bottom < innerHeight * 0.8) return;
    let distance = Math.max(0, Math.min(view.bottom - floor, view.top));
    for (const actor of actors) {
      const box = actor.getBoundingClientRect();
      distance += overhang(box.top - distance, box.bottom - distance, 0, floor);
    }
    scrollBy({ top: distance, behavior: "instant" });
  }
  function acting(pictures) {
    return ["answers", "failed", "active"].flatMap((state) => [...pictures.querySelectorAll(`.node[data-state="${state}"]`)]).filter((node) => node.getBoundingClientRect().height);
  }
  function overhang(start, end, low, high) {
    if (start < low) return start - low - MARGIN;
    return end > high ? end - high + MARGIN : 0;
  }

  // static/js/player.js
  var PANELS = ["view", "side", "wire", "lab", "per_day"];
  var PASSING = ".asks, .question, .ending";
  var HURRY_MS = 400;
  var Player = class {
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
      this.adopt(isStatic && this.ownsAddress ? location.href : void 0);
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
      const gap = ([, at]) => Math.abs(at - 100 * (x - left) / width);
      return [...landmarks, ...places].reduce((best, each) => gap(each) <= gap(best) ? each : best)[0];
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
      const ticket = this.latestSubmit = {};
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
      const failed = !await load(this.root, wanted, !this.ownsAddress);
      restoreLies();
      this.fetching = false;
      if (failed) this.complain();
      else {
        if (remember && this.ownsAddress && !isStatic) this.remember(before);
        this.one("[data-speed]").value = speed;
        for (const details of unfolded) details.open = true;
        restoreAnswers();
        if (!this.waiting.length) this.syncLab(keepDraft);
        this.adopt(isStatic ? this.ownsAddress ? before : wanted : void 0);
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
      if (isStatic || this.fetching || this.refilling && !this.refilling.signal.aborted) return;
      const request = this.refilling = new AbortController();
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
      return Boolean(shown);
    }
  };
  function showWhole(screen) {
    if (screen.offsetHeight <= innerHeight) screen.scrollIntoView({ block: "nearest" });
  }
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
  var players = [...document.querySelectorAll(".player")].map((root) => new Player(root));
  var main = players.find((player) => player.ownsAddress);
  addEventListener("keydown", (event) => {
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
  return __toCommonJS(player_exports);
})();
