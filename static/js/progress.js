// What a student has done, kept in this browser as {"format": 1, "done": [task keys]}.

import { askToPersist } from "./your-work/persistence.js";
import { isLeaving } from "./your-work/signed-out.js";
import { member, storage } from "./your-work/storage.js";
import "./your-work/sync.js";

const KEY = "loopwalk.progress";
let done = new Set();

function load() {
  try {
    done = new Set(JSON.parse(storage.getItem(KEY))?.done ?? []);
  } catch {
    // Storage is blocked or holds something else: go on with what this page knows.
  }
}

function save() {
  try {
    storage.setItem(KEY, JSON.stringify({ format: 1, done: [...done] }));
  } catch {
    // Progress then lasts for this page only.
  }
  show();
}

function finish(element) {
  const task = element.closest("[data-task]")?.dataset.task;
  load(); // another tab may have added to it
  if (!task || done.has(task) || isLeaving) return;
  done.add(task);
  askToPersist();
  save();
}

// The first release saved a key without the part after "@", for all the tasks of that name.
const isDone = (task) => done.has(task) || done.has(task.replace(/@[\w-]+$/, ""));

function show() {
  for (const task of document.querySelectorAll("[data-task]")) {
    task.classList.toggle("done", isDone(task.dataset.task));
  }
  for (const meter of document.querySelectorAll("[data-tasks]")) {
    const tasks = meter.dataset.tasks.split(" ");
    const count = tasks.filter(isDone).length;
    const editions = meter.dataset.editions?.split(",") ?? [];
    const finishedEarlier = count < tasks.length && editions.some((edition) => edition.split(" ").every(isDone));
    meter.classList.toggle("finished-earlier", finishedEarlier);
    meter.firstElementChild.value = finishedEarlier ? tasks.length : count;
    meter.lastElementChild.textContent = finishedEarlier ? `Finished · ${tasks.length - count} new` : `${count} of ${tasks.length} done`;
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
  true,
);
addEventListener("click", ({ target }) => {
  if (target.matches("[data-forget]") && confirm(`Forget all your progress ${member ? "on all your devices" : "in this browser"}?`)) {
    done.clear();
    save();
    dispatchEvent(new Event("loopwalk:forget"));
  }
});
for (const event of ["pageshow", "storage", "htmx:finally:request", "loopwalk:solved"]) addEventListener(event, refresh);
refresh();
