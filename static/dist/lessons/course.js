"use strict";
(() => {
  // static/js/lessons/places.js
  var KEY = "loopwalk.places";
  function loadPlaces() {
    try {
      const { places } = JSON.parse(localStorage.getItem(KEY) ?? "");
      return [...places].filter((place) => typeof place?.lesson === "string");
    } catch {
      return [];
    }
  }
  function savePlaces(places) {
    try {
      localStorage.setItem(KEY, JSON.stringify({ format: 1, places }));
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
  addEventListener("pageshow", show);
  show();
})();
