"use strict";
(() => {
  // static/js/lessons/predictions.js
  for (const prediction of document.querySelectorAll(".prediction")) {
    const rest = (
      /** @type {HTMLDetailsElement} */
      prediction.nextElementSibling
    );
    if (prediction.matches(".done")) rest.open = true;
    const finish = () => {
      if (!rest.open || !prediction.querySelector(":checked")) return;
      prediction.toggleAttribute("data-solved", true);
      dispatchEvent(new Event("loopwalk:solved"));
    };
    prediction.addEventListener("change", finish);
    rest.addEventListener("toggle", finish);
  }
})();
