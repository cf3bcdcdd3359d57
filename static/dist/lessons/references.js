"use strict";
(() => {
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

  // static/js/player.js
  var { Player, players } = loopwalkPlayer;

  // static/js/lessons/references.js
  function runAt(player, address) {
    const url = player.withPanels(atStep(address, 0));
    url.searchParams.sort();
    return url.href;
  }
  async function follow(player, link) {
    await player.idle();
    player.pause();
    const run = runAt(player, link.href);
    const namesStep = "toStep" in link.dataset;
    if (run === runAt(player, player.url ?? "")) {
      if (namesStep) player.jump(stepOf(new URL(link.href)));
    } else {
      const buttons = namesStep ? [] : [...player.root.querySelectorAll(".switch a")];
      const button = buttons.find((each) => runAt(player, each.href) === run);
      player.open(player.withPanels((button ?? link).href));
    }
    await player.idle();
    player.focus();
    player.root.scrollIntoView({ block: "nearest" });
  }
  addEventListener("click", (event) => {
    if (event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const link = event.target instanceof Element && event.target.closest("a[data-moves]");
    if (!(link instanceof HTMLAnchorElement)) return;
    const player = players.find(({ root }) => root.parentElement?.id === link.dataset.moves);
    if (!player) return;
    event.preventDefault();
    follow(player, link);
  });
})();
