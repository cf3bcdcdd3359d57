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

  // static/js/lessons/course.js
  var offer = (
    /** @type {HTMLAnchorElement} */
    document.querySelector("[data-resume]")
  );
  var links = [...document.querySelectorAll("a")];
  function show() {
    const link = loadPlaces().map((place) => links.find((each) => each.dataset.lesson === place.lesson)).find(Boolean);
    offer.hidden = !link;
    if (!link) return;
    offer.href = `${link.href}#resume`;
    offer.textContent = `Continue: ${link.textContent}`;
  }
  addEventListener("loopwalk:forget", () => {
    savePlaces([]);
    show();
  });
  for (const event of ["pageshow", "storage"]) addEventListener(event, show);
  show();
})();
