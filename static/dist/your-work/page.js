"use strict";
(() => {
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

  // static/js/parts.js
  function part(id) {
    const element = document.getElementById(id);
    if (!element) throw new Error(`The page has no #${id}.`);
    return element;
  }
  function say(id, text) {
    Object.assign(part(id), { textContent: text, hidden: !text });
  }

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

  // static/js/studio-drafts.js
  var PREFIX = "loopwalk.drafts.";
  var BEFORE_THE_LIST = ["loopwalk.earlier-draft", "loopwalk.draft"];
  function read(storage, key) {
    try {
      const draft = JSON.parse(storage.getItem(key) ?? "");
      return typeof draft.text === "string" ? draft : void 0;
    } catch {
      return void 0;
    }
  }
  var newDraftId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
  function allDrafts() {
    try {
      return Object.keys(localStorage).flatMap((key) => key.startsWith(PREFIX) && read(localStorage, key) || []).sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0));
    } catch {
      return [];
    }
  }
  function storeDraft(draft, last) {
    try {
      const listed = last?.id ? read(localStorage, PREFIX + last.id) : void 0;
      const own = listed && listed.text === last?.text;
      const same = own ? listed : allDrafts().find(({ text }) => text === draft.text);
      const id = same?.id ?? newDraftId();
      const changed = draft.text === last?.text && last.changed || Date.now();
      const stored = { ...draft, edited: true, id, changed };
      localStorage.setItem(PREFIX + id, JSON.stringify(stored));
      askToPersist();
      return stored;
    } catch {
      return void 0;
    }
  }
  function adoptOldDrafts() {
    const adopt = (storage, key, age) => {
      const old = read(storage, key);
      if (old && storeDraft(old, { ...old, changed: Date.now() - age })) storage.removeItem(key);
    };
    try {
      adopt(sessionStorage, BEFORE_THE_LIST[0], 3e3);
      BEFORE_THE_LIST.forEach((key, index) => adopt(localStorage, key, 2e3 - 1e3 * index));
    } catch {
    }
  }

  // static/js/your-work/stored.js
  var hasText = (value) => typeof value?.text === "string";
  var isTime = (value) => typeof value === "number" && !Number.isNaN(new Date(value).getTime());
  var all = (list, test) => Array.isArray(list) && list.every(test);
  var KINDS = {
    progress: { key: /^loopwalk\.progress$/, isWhole: (value) => all(value?.done, (task) => typeof task === "string") },
    places: { key: /^loopwalk\.places$/, isWhole: (value) => all(value?.places, (place) => typeof place?.lesson === "string") },
    draft: { key: /^loopwalk\.drafts\./, isWhole: (value) => hasText(value) && typeof value.name === "string" && isTime(value.changed) },
    code: { key: /^loopwalk\.workshop\.(code|solution)\./, isWhole: hasText },
    versions: { key: /^loopwalk\.workshop\.versions\./, isWhole: (value) => all(value?.versions, (each) => hasText(each) && isTime(each.at)) }
  };
  var kindOf = (key) => Object.keys(KINDS).find((kind) => KINDS[kind].key.test(key));
  var exerciseOf = (key) => key.split(".").slice(3).join(".");
  function read2(key) {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "");
    } catch {
      return void 0;
    }
  }
  function allKeys() {
    adoptOldDrafts();
    try {
      return Object.keys(localStorage).filter(kindOf);
    } catch {
      return [];
    }
  }
  function ownKeys(entry) {
    const signedIn = [entry, ...[...document.cookie.matchAll(/loopwalk_entry_\w+=([^;]+)/g)].map((found) => found[1])];
    return allKeys().filter((key) => {
      const owner = exerciseOf(key).match(/^homework-\w+-\d+\./)?.[0];
      return !owner || signedIn.includes(owner);
    });
  }
  function workAt(keys) {
    const items = keys.map((key) => (
      /** @type {const} */
      [key, read2(key)]
    ));
    return Object.fromEntries(items.filter(([key, value]) => KINDS[kindOf(key) ?? ""].isWhole(value)));
  }
  var counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  function summary(work) {
    const keys = Object.keys(work);
    const exercises = new Set(keys.filter((key) => key.startsWith("loopwalk.workshop.")).map(exerciseOf)).size;
    const drafts = keys.filter((key) => kindOf(key) === "draft").length;
    const tasks = work["loopwalk.progress"]?.done.length;
    const places = work["loopwalk.places"]?.places.length;
    const parts = [
      drafts && counted(drafts, "studio draft"),
      tasks && counted(tasks, "finished task"),
      places && `your place in ${counted(places, "lesson")}`,
      exercises && `code for ${counted(exercises, "exercise")}`
    ];
    return new Intl.ListFormat("en-GB").format(parts.filter(Boolean));
  }

  // static/js/your-work/file.js
  var NAME = "your work";
  var FORMAT = 1;
  var MOST_MEGABYTES = 50;
  function saveFile(items) {
    const text = JSON.stringify({ loopwalk: NAME, format: FORMAT, items }, null, 1);
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    const download = `loopwalk-work-${(/* @__PURE__ */ new Date()).toLocaleDateString("sv")}.json`;
    Object.assign(document.createElement("a"), { href, download }).click();
  }
  async function readFile(file) {
    if (!file.size) throw new Error("It is empty.");
    if (file.size > MOST_MEGABYTES * 1e6) throw new Error(`It is over ${MOST_MEGABYTES} MB, which no file of saved work is.`);
    const { loopwalk, format, items } = parsed(await file.text()) ?? {};
    if (loopwalk !== NAME) throw new Error("It is JSON, but not a file of work that Loopwalk saved.");
    if (format > FORMAT) throw new Error(`It has format ${format}, from a newer Loopwalk. This one reads format ${FORMAT}.`);
    if (format !== FORMAT || items?.constructor !== Object) throw new Error("It is damaged: its format or its items are missing.");
    for (const [key, value] of Object.entries(items)) {
      const kind = kindOf(key);
      if (!kind) throw new Error(`It holds \u201C${key.slice(0, 100)}\u201D, which this Loopwalk does not know.`);
      if (!KINDS[kind].isWhole(value)) throw new Error(`Its item \u201C${key.slice(0, 100)}\u201D is damaged.`);
    }
    return items;
  }
  function parsed(text) {
    try {
      return JSON.parse(text);
    } catch {
      throw new Error("It is not JSON, so it is another kind of file, or has been cut short.");
    }
  }

  // static/js/your-work/merge.js
  function joined(own, loaded, identity) {
    const known = new Set(own.map(identity));
    return [...own, ...loaded.filter((each) => !known.has(identity(each)) && known.add(identity(each)))];
  }
  function merge(loaded) {
    const before = workAt(allKeys());
    const after = { ...before };
    const draftTexts = new Set(allDrafts().map(({ text }) => text));
    const exercises = /* @__PURE__ */ new Set();
    let drafts = 0;
    const extend = (key, list, items, identity) => {
      after[key] = { format: 1, [list]: joined(after[key]?.[list] ?? [], items, identity) };
    };
    const addVersions = (key, versions) => {
      const versionsKey = `loopwalk.workshop.versions.${exerciseOf(key)}`;
      extend(versionsKey, "versions", versions, ({ text }) => text);
      after[versionsKey].versions.sort((a, b) => b.at - a.at);
    };
    for (const [key, value] of Object.entries(loaded)) {
      const kind = kindOf(key);
      if (kind === "progress") extend(key, "done", value.done, (task) => task);
      else if (kind === "places") extend(key, "places", value.places, ({ lesson }) => lesson);
      else if (kind === "versions") addVersions(key, value.versions);
      else if (kind === "draft") {
        if (draftTexts.has(value.text)) continue;
        const id = key in before ? newDraftId() : key.replace("loopwalk.drafts.", "");
        drafts += Number(key in before);
        after[`loopwalk.drafts.${id}`] = { ...value, id };
      } else if (!(key in before)) after[key] = value;
      else if (before[key].text !== value.text) {
        exercises.add(exerciseOf(key));
        addVersions(key, [{ text: value.text, why: "Loaded from a file", at: Date.now() }]);
      }
    }
    const changes = Object.entries(after).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key]));
    storeAll(changes);
    return { changed: changes.length > 0, exercises: exercises.size, drafts };
  }
  function storeAll(items) {
    const written = [];
    try {
      for (const [key, value] of items) {
        const was = localStorage.getItem(key);
        localStorage.setItem(key, JSON.stringify(value));
        written.unshift([key, was]);
      }
    } catch {
      for (const [key, was] of written) {
        if (was === null) localStorage.removeItem(key);
        else localStorage.setItem(key, was);
      }
      throw new Error("This browser's storage is blocked, or has no room for it.");
    }
  }

  // static/js/your-work/page.js
  var picker = (
    /** @type {HTMLInputElement} */
    part("file")
  );
  async function show() {
    const keys = ownKeys();
    const held = summary(workAt(keys));
    say("held", held ? `This browser holds ${held}.` : "This browser holds no work yet.");
    part("save").hidden = !held;
    part("others").hidden = keys.length === allKeys().length;
    if (held) askToPersist();
    part("at-risk").hidden = !held || Boolean(await navigator.storage?.persisted?.());
  }
  async function load(file) {
    const work = await readFile(file);
    const { changed, exercises, drafts } = merge(work);
    const sentences = [
      changed ? `Loaded ${summary(work) || "the file"}.` : "This browser already has everything in that file.",
      exercises && `In ${counted(exercises, "exercise")} the code here differs. It stays, and the file's is under Versions.`,
      drafts && `${counted(drafts, "draft")} differed, so both texts are under Drafts in the studio.`
    ];
    return sentences.filter(Boolean).join(" ");
  }
  part("save").onclick = () => saveFile(workAt(ownKeys()));
  part("load").onclick = () => picker.click();
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (!file) return;
    for (const id of ["loaded", "refused"]) say(id, "");
    try {
      say("loaded", await load(file));
    } catch (error) {
      say("refused", `Nothing was loaded from \u201C${file.name}\u201D. ${/** @type {Error} */
      error.message}`);
    }
    picker.value = "";
    show();
  };
  for (const event of ["storage", "pageshow"]) addEventListener(event, show);
  show();
})();
