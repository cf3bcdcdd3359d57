"use strict";
(() => {
  // static/js/theme.js
  {
    const root = document.documentElement;
    root.classList.add("js");
    try {
      root.dataset.theme = localStorage.getItem("loopwalk.theme") ?? "";
    } catch {
    }
    addEventListener("click", (event) => {
      if (!event.target.closest?.(".theme")) return;
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
      try {
        localStorage.setItem("loopwalk.theme", root.dataset.theme);
      } catch {
      }
    });
  }
})();
