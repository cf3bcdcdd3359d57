"use strict";
(() => {
  // static/js/your-work/storage.js
  var MEMBERS = "loopwalk.member.";
  function signedIn() {
    try {
      return document.cookie.match(/(?:^| )loopwalk_entry_class=([^;]+)/)?.[1] ?? "";
    } catch {
      return "";
    }
  }
  var member = signedIn();
  var memberPrefix = `${MEMBERS}${member}/`;
  var entryOf = (key) => key.match(/^loopwalk\.workshop\.\w+\.(homework-\w+-\d+\.)/)?.[1];
  var isMembers = (key) => Boolean(member) && (entryOf(key) ?? member) === member;
  var located = (key) => isMembers(key) ? memberPrefix + key : key;
  var storage = {
    /** @param {string} key */
    getItem: (key) => localStorage.getItem(located(key)),
    /** @type {(key: string, value: string) => void} */
    setItem(key, value) {
      if (member) queueMicrotask(() => dispatchEvent(new Event("loopwalk:stored")));
      localStorage.setItem(located(key), value);
    },
    /** @param {string} key */
    removeItem: (key) => localStorage.removeItem(located(key)),
    keys: () => Object.keys(localStorage).flatMap((stored) => {
      const key = stored.replace(memberPrefix, "");
      return located(key) === stored && !key.startsWith(MEMBERS) ? [key] : [];
    })
  };

  // static/js/lessons/places.js
  var KEY = "loopwalk.places";
  function loadPlaces() {
    try {
      const { places } = JSON.parse(storage.getItem(KEY) ?? "");
      return [...places].filter((place) => typeof place?.lesson === "string");
    } catch {
      return [];
    }
  }
  function savePlaces(places) {
    try {
      storage.setItem(KEY, JSON.stringify({ format: 1, places }));
    } catch {
    }
  }

  // static/js/lessons/resume.js
  var READING_LINE = 0.4;
  var article = (
    /** @type {HTMLElement} */
    document.querySelector("[data-lesson]")
  );
  var offer = (
    /** @type {HTMLElement} */
    article.querySelector("[data-resume]")
  );
  var { lesson = "" } = article.dataset;
  var landmarks = (
    /** @type {HTMLElement[]} */
    [...article.querySelectorAll(".prose > h2, [id^=section-][data-task]")]
  );
  var openingRuns = new Map(landmarks.map((landmark) => [landmark, runOf(landmark)]));
  var left = loadPlaces().find((place) => place.lesson === lesson);
  var current;
  function runOf(landmark) {
    return landmark.querySelector(".player")?.getAttribute("data-address")?.replace(/\/\d+\/(\?.*)?$/, "");
  }
  function headingOf(landmark) {
    return landmarks.slice(0, landmarks.indexOf(landmark) + 1).findLast((each) => each.matches("h2"));
  }
  function note(landmark) {
    current = landmark;
    const player = runOf(landmark) === openingRuns.get(landmark) ? landmark.querySelector(".player") : null;
    const step = player ? Number(player.getAttribute("data-step")) : void 0;
    const place = { lesson, heading: headingOf(landmark)?.id, task: landmark.dataset.task, step };
    savePlaces([place, ...loadPlaces().filter((each) => each.lesson !== lesson)]);
  }
  function foldAround(landmark) {
    return landmark.closest("details:not([open])");
  }
  function followScroll() {
    const line = READING_LINE * innerHeight;
    if (scrollY < line) return;
    const reached = landmarks.findLast((each) => !foldAround(each) && each.getBoundingClientRect().top <= line);
    const inUse = current?.matches(":focus-within") && isInView(current);
    if (reached && reached !== current && !inUse) note(reached);
  }
  function isInView(element) {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  }
  function resume(landmark) {
    while (foldAround(landmark)) foldAround(landmark)?.setAttribute("open", "");
    landmark.tabIndex = -1;
    landmark.focus({ preventScroll: true });
    landmark.scrollIntoView();
    const scrubber = landmark.querySelector("[data-scrubber]");
    if (scrubber instanceof HTMLInputElement && left?.step) {
      scrubber.value = String(left.step);
      scrubber.dispatchEvent(new Event("input", { bubbles: true }));
    }
    note(landmark);
  }
  var target = landmarks.find((each) => left?.task && each.dataset.task === left.task) ?? landmarks.find((each) => each.matches("h2") && each.id === left?.heading);
  if (target) {
    const heading = headingOf(target);
    offer.textContent = heading ? `Continue from \u201C${heading.textContent}\u201D` : "Continue where you left off";
    offer.hidden = false;
    offer.addEventListener("click", (event) => {
      event.preventDefault();
      resume(target);
    });
  }
  if (location.hash === "#resume") {
    history.replaceState(null, "", location.pathname + location.search);
    if (target) addEventListener("load", () => resume(target));
  }
  addEventListener("scroll", followScroll, { passive: true });
  for (const landmark of landmarks) {
    landmark.addEventListener("loopwalk:step", () => note(landmark));
  }
})();
