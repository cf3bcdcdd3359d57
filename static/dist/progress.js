"use strict";
(() => {
  // static/js/your-work/persistence.js
  var ASKED = "loopwalk.asked-to-persist";
  function askToPersist() {
    try {
      if (sessionStorage.getItem(ASKED)) return;
      sessionStorage.setItem(ASKED, "yes");
      navigator.storage.persist().catch(() => {
      });
    } catch {
    }
  }

  // static/js/your-work/signed-out.js
  var LAST = "loopwalk.signed-out";
  var EARLIER = "loopwalk.earlier-history";
  var tabHistory = (
    /** @type {any} */
    window.navigation
  );
  var isLeaving = false;
  function leave(go) {
    isLeaving = document.documentElement.hidden = true;
    addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
    go();
  }
  function catchUp(last) {
    for (const key of Object.keys(sessionStorage)) if (key.startsWith("loopwalk.")) sessionStorage.removeItem(key);
    const [arrival] = (
      /** @type {PerformanceNavigationTiming[]} */
      performance.getEntriesByType("navigation")
    );
    const fresh = arrival?.type === "navigate" && tabHistory?.currentEntry?.key;
    const earlier = tabHistory?.entries().map(({ key }) => key).filter((key) => key !== fresh) ?? [];
    sessionStorage.setItem(EARLIER, earlier.join(" "));
    sessionStorage.setItem(LAST, last);
  }
  function dropEarlierSettings() {
    const [here, earlier] = [tabHistory?.currentEntry?.key, sessionStorage.getItem(EARLIER)];
    if (!(here && earlier?.includes(here))) return;
    sessionStorage.setItem(EARLIER, earlier.replace(here, ""));
    if (location.search) leave(() => location.replace(location.pathname));
  }
  try {
    const last = localStorage.getItem(LAST);
    for (const event of ["storage", "pageshow", "focus"]) {
      addEventListener(event, () => isLeaving || localStorage.getItem(LAST) === last || leave(() => location.reload()));
    }
    if (last && last !== sessionStorage.getItem(LAST)) catchUp(last);
    dropEarlierSettings();
  } catch {
  }

  // static/js/progress.js
  var KEY = "loopwalk.progress";
  var done = /* @__PURE__ */ new Set();
  function load() {
    try {
      done = new Set(JSON.parse(localStorage.getItem(KEY))?.done ?? []);
    } catch {
    }
  }
  function save() {
    try {
      localStorage.setItem(KEY, JSON.stringify({ format: 1, done: [...done] }));
    } catch {
    }
    show();
  }
  function finish(element) {
    const task = element.closest("[data-task]")?.dataset.task;
    load();
    if (!task || done.has(task) || isLeaving) return;
    done.add(task);
    askToPersist();
    save();
  }
  var isDone = (task) => done.has(task) || done.has(task.replace(/@[\w-]+$/, ""));
  function show() {
    for (const task of document.querySelectorAll("[data-task]")) {
      task.classList.toggle("done", isDone(task.dataset.task));
    }
    for (const meter of document.querySelectorAll("[data-tasks]")) {
      const tasks = meter.dataset.tasks.split(" ");
      const count = tasks.filter(isDone).length;
      meter.firstElementChild.value = count;
      meter.lastElementChild.textContent = `${count} of ${tasks.length} done`;
    }
  }
  function refresh() {
    load();
    document.querySelectorAll("[data-solved]").forEach(finish);
    show();
  }
  addEventListener("loopwalk:step", ({ target }) => {
    if (target.querySelector('.ending[data-state="now"]')) finish(target);
  });
  document.addEventListener(
    "toggle",
    ({ target }) => target.matches(".exercise > .choice.right[open]") && finish(target),
    true
  );
  addEventListener("click", ({ target }) => {
    if (target.matches("[data-forget]") && confirm("Forget all your progress in this browser?")) {
      done.clear();
      save();
      dispatchEvent(new Event("loopwalk:forget"));
    }
  });
  for (const event of ["pageshow", "storage", "htmx:finally:request", "loopwalk:solved"]) addEventListener(event, refresh);
  refresh();
})();
