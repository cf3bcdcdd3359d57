"use strict";
(() => {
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
  function showPlaying(button2, playing) {
    button2.querySelector("use").setAttribute("href", playing ? "#i-pause" : "#i-play");
    setText(button2.querySelector("span"), playing ? "Pause" : "Play");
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

  // static/js/racing.js
  var LONGEST_PLAY_MS = 2e4;
  function racerOf(root) {
    const knots2 = root.dataset.knots.split(" ").map((knot) => knot.split(":").map(Number));
    return { drawing: new Drawing(root), times: root.dataset.times.split(" ").map(Number), knots: knots2 };
  }
  var distanceOf = (knots2, ms) => interpolated(knots2, ms);
  var momentAt = (knots2, distance) => interpolated(knots2.map(([ms, along]) => [along, ms]), distance);
  function interpolated(points, x) {
    const after = points.findIndex(([each]) => x < each);
    if (after < 0) return points.at(-1)[1];
    const [[x0, y0], [x1, y1]] = [points[after - 1], points[after]];
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0);
  }
  function showRacers(racers2, ms) {
    for (const racer of racers2) {
      const step = racer.times.findLastIndex((time) => time <= ms) + 1;
      if (step !== racer.step) racer.drawing.show(racer.step = step);
    }
  }
  function clockReading(ms) {
    if (ms < 59950) return `${(Math.round(ms / 100) / 10).toFixed(1)} s`;
    const [size, large, small] = ms < 3599500 ? [1e3, "min", "s"] : [6e4, "h", "min"];
    const count = Math.round(ms / size);
    const whole2 = `${Math.floor(count / 60).toLocaleString("en-US")} ${large}`;
    return count % 60 ? `${whole2} ${count % 60} ${small}` : whole2;
  }
  function startClock(from, knots2, msAgo = 0) {
    const began = performance.now() - msAgo;
    const speed = Math.max(1, knots2.at(-1)[1] / LONGEST_PLAY_MS);
    return () => momentAt(knots2, distanceOf(knots2, from) + (performance.now() - began) * speed);
  }

  // static/js/race.js
  var scrubber = document.querySelector("[data-scrubber]");
  var button = document.querySelector('[data-do="play"]');
  var whole = Number(scrubber.max);
  var racers = [...document.querySelectorAll(".racer")].map(racerOf);
  var instants = racers.flatMap(({ times }) => times).sort((a, b) => a - b);
  var now = scrubber.valueAsNumber;
  var ticking = null;
  var { knots } = racers[0];
  scrubber.max = distanceOf(knots, whole);
  function show(ms) {
    now = Math.max(0, Math.min(whole, ms));
    scrubber.value = distanceOf(knots, now);
    const reading = clockReading(now);
    setText(document.querySelector("[data-clock]"), reading);
    scrubber.setAttribute("aria-valuetext", reading);
    showRacers(racers, now);
    for (const playhead of document.querySelectorAll(".traces [data-set]")) {
      playhead.setAttribute("x", `${100 * distanceOf(knots, now) / (Number(scrubber.max) || 1)}%`);
    }
  }
  function stopAt(ms) {
    cancelAnimationFrame(ticking);
    ticking = null;
    showPlaying(button, false);
    show(ms);
    const url = new URL(location.href);
    url.searchParams.set("at", Math.round(now));
    keepAddress(url);
  }
  function play() {
    if (ticking) return stopAt(now);
    const clock = startClock(now < whole ? now : 0, knots);
    const tick = () => {
      const ms = clock();
      if (ms >= whole) return stopAt(whole);
      show(ms);
      ticking = requestAnimationFrame(tick);
    };
    showPlaying(button, true);
    tick();
  }
  var commands = {
    play,
    reset: () => stopAt(0),
    next: () => stopAt(instants.find((ms) => ms > now) ?? whole),
    back: () => stopAt(instants.findLast((ms) => ms < now) ?? 0)
  };
  var asked = parseInt(new URL(location.href).searchParams.get("at"));
  show(asked >= 0 ? asked : now);
  button.addEventListener("click", play);
  scrubber.addEventListener("input", () => stopAt(momentAt(knots, scrubber.valueAsNumber)));
  addEventListener("keydown", (event) => {
    const command = commands[commandFor(event)];
    if (!command) return;
    event.preventDefault();
    command();
  });
})();
