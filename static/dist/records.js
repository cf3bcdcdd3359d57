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

  // static/js/records.js
  var PAUSE_MS = 2e3;
  var progress = (
    /** @type {HTMLElement} */
    document.getElementById("record-progress")
  );
  function show(fresh) {
    for (const old of document.querySelectorAll("[data-due]")) {
      const part = fresh.getElementById(old.id);
      if (!part || part.isEqualNode(old)) continue;
      const hadFocus = old.contains(document.activeElement);
      old.replaceWith(part);
      if (hadFocus) part.querySelector("a")?.focus({ preventScroll: true });
    }
    const news = fresh.getElementById(progress.id);
    if (news && !news.isEqualNode(progress)) progress.replaceChildren(...news.childNodes);
  }
  function moreAddress(page) {
    return page.querySelector("[data-more]")?.getAttribute("data-more");
  }
  async function fill() {
    let address = moreAddress(document);
    while (address) {
      const response = await patientFetch(address);
      const isBusy = response.status === 503;
      if (!response.ok && !isBusy) throw new Error(`the server answered ${response.status}`);
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
      show(fresh);
      address = moreAddress(fresh);
      if (isBusy) await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
  }
  fill().catch((error) => {
    progress.textContent = `The trials stopped (${error.message}). Reload the page to carry on.`;
  });
})();
