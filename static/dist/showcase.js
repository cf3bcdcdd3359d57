"use strict";
(() => {
  // static/js/cues.js
  var Drawing = class {
    constructor(root2) {
      const all = (selector) => [...root2.querySelectorAll(selector)];
      this.frames = JSON.parse(root2.querySelector('script[type="application/json"]').textContent);
      [this.first, this.low, this.high] = (root2.dataset.window ?? "0 0 Infinity").split(" ").map(Number);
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
  function showPlaying(button2, playing) {
    button2.querySelector("use").setAttribute("href", playing ? "#i-pause" : "#i-play");
    setText(button2.querySelector("span"), playing ? "Pause" : "Play");
  }

  // static/js/showcase.js
  var STILL = matchMedia("(prefers-reduced-motion: reduce)");
  var PAUSE_MS = { least: 900, perLetter: 14, most: 2400, repeat: 650 };
  var Run = class {
    /** @param {HTMLElement} root */
    constructor(root2) {
      this.root = root2;
      this.drawing = new Drawing(root2);
      this.lines = [...root2.querySelectorAll(".showcase-feed p")].map((line) => line.textContent ?? "");
      this.last = this.lines.length;
      this.step = this.last;
      this.shared = Number(root2.dataset.shared);
    }
    /** @param {number} step */
    show(step) {
      this.step = step;
      this.drawing.show(step);
      this.root.dataset.step = String(step);
      this.root.querySelector(".showcase-feed")?.scrollTo(0, 0);
    }
    /** Long enough to read the newest line. One that has been read before goes by quickly. */
    readingTime() {
      const line = this.lines[this.step - 1] ?? "";
      if (this.lines.indexOf(line) < this.step - 1) return PAUSE_MS.repeat;
      return Math.min(PAUSE_MS.least + PAUSE_MS.perLetter * line.length, PAUSE_MS.most);
    }
  };
  var Showcase = class {
    /**
     * @param {HTMLElement} root
     * @param {Element} button
     * @param {Run} normal
     * @param {Run} broken
     */
    constructor(root2, button2, normal2, broken2) {
      const breaker = root2.querySelector("input");
      const chosen = () => breaker?.checked ? broken2 : normal2;
      this.button = button2;
      this.run = chosen();
      this.timer = 0;
      this.held = STILL.matches;
      button2.addEventListener("click", () => this.toggle());
      breaker?.addEventListener("change", () => this.switchTo(chosen()));
      STILL.addEventListener("change", () => {
        if (STILL.matches && this.timer) this.toggle();
      });
      if (!this.held) this.playFrom(1);
      root2.dataset.ready = "";
    }
    toggle() {
      this.held = Boolean(this.timer);
      if (this.held) this.stop();
      else this.playFrom(this.run.step === this.run.last ? 1 : this.run.step + 1);
    }
    /**
     * Takes the other run up where the two part, or at its end if nothing is to move.
     * @param {Run} run
     */
    switchTo(run) {
      const step = Math.max(1, Math.min(this.run.step, run.shared));
      this.run = run;
      this.playFrom(this.held ? run.last : step);
    }
    /** @param {number} step */
    playFrom(step) {
      this.stop();
      this.run.show(step);
      if (step === this.run.last) return;
      showPlaying(this.button, true);
      const advance = () => this.playFrom(document.hidden ? step : step + 1);
      this.timer = window.setTimeout(advance, this.run.readingTime());
    }
    stop() {
      clearTimeout(this.timer);
      this.timer = 0;
      showPlaying(this.button, false);
    }
  };
  var root = document.querySelector(".showcase");
  var button = root?.querySelector("[data-play]");
  var [normal, broken] = [...document.querySelectorAll(".showcase-run")].filter((each) => each instanceof HTMLElement).map((each) => new Run(each));
  if (root instanceof HTMLElement && button && normal) new Showcase(root, button, normal, broken ?? normal);
})();
