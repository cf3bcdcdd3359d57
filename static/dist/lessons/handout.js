"use strict";
(() => {
  // static/js/lessons/handout.js
  var PRINT = "#print";
  var form = (
    /** @type {HTMLFormElement} */
    document.querySelector("form.options")
  );
  function hasChanged() {
    const boxes = [...form.querySelectorAll("input")];
    const options = [...form.querySelectorAll("option")];
    return boxes.some((box) => box.checked !== box.defaultChecked) || options.some((option) => option.selected !== option.defaultSelected);
  }
  form.querySelector("[data-print]")?.addEventListener("click", () => {
    if (!hasChanged()) return print();
    const url = new URL(PRINT, form.action);
    for (const [name, value] of new FormData(form)) url.searchParams.set(name, String(value));
    location.assign(url);
  });
  if (location.hash === PRINT) {
    history.replaceState(null, "", location.pathname + location.search);
    document.fonts.ready.then(() => print());
  }
})();
