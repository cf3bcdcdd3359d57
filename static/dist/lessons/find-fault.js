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

  // static/js/lessons/find-fault.js
  async function fetchVerdict(form, signal) {
    const url = new URL(form.action);
    for (const [name, value] of new FormData(form)) url.searchParams.set(name, String(value));
    const response = await patientFetch(url, { headers: { "HX-Request": "true" }, signal });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const verdict = page.querySelector(`#${form.id} .verdict`);
    if (!verdict?.children.length) throw new Error("The reply holds no verdict.");
    return [...verdict.children];
  }
  function apology() {
    const message = document.createElement("p");
    message.className = "field-error";
    message.textContent = "Your answer could not be checked. Check your connection and try again, or reload the page.";
    return [message];
  }
  function watch(form) {
    const verdict = (
      /** @type {Element} */
      form.querySelector(".verdict")
    );
    let request = new AbortController();
    const withdraw = () => {
      request.abort();
      verdict.replaceChildren();
      verdict.classList.remove("from-address");
    };
    form.addEventListener("change", withdraw);
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      withdraw();
      const { signal } = request = new AbortController();
      verdict.textContent = "Checking\u2026";
      const said = await fetchVerdict(form, signal).catch(apology);
      if (signal.aborted) return;
      verdict.replaceChildren(...said);
      verdict.scrollIntoView({ block: "nearest" });
      dispatchEvent(new Event("loopwalk:solved"));
    });
  }
  for (const form of document.forms) {
    if (form.matches("[data-find-fault]")) watch(form);
  }
})();
