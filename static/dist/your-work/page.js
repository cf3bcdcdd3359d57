"use strict";
(() => {
  // static/js/your-work/storage.js
  var MEMBERS = "loopwalk.member.";
  function signedIn() {
    try {
      return document.cookie.match(/(?:^| )loopwalk_entry_class=([^;]+)/)?.[1] ?? "";
    } catch {
      return "";
    }
  }
  var member = signedIn();
  var memberPrefix = `${MEMBERS}${member}/`;
  var entryOf = (key) => key.match(/^loopwalk\.workshop\.\w+\.(homework-\w+-\d+\.)/)?.[1];
  var isMembers = (key) => Boolean(member) && (entryOf(key) ?? member) === member;
  var located = (key) => isMembers(key) ? memberPrefix + key : key;
  var storage = {
    /** @param {string} key */
    getItem: (key) => localStorage.getItem(located(key)),
    /** @type {(key: string, value: string) => void} */
    setItem(key, value) {
      if (member) queueMicrotask(() => dispatchEvent(new Event("loopwalk:stored")));
      localStorage.setItem(located(key), value);
    },
    /** @param {string} key */
    removeItem: (key) => localStorage.removeItem(located(key)),
    keys: () => Object.keys(localStorage).flatMap((stored) => {
      const key = stored.replace(memberPrefix, "");
      return located(key) === stored && !key.startsWith(MEMBERS) ? [key] : [];
    })
  };

  // static/js/your-work/signed-out.js
  var MEMBER = "loopwalk.last-member";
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
    const turn = () => (localStorage.getItem(LAST) ?? "") + signedIn();
    const last = turn();
    for (const event of ["storage", "pageshow", "focus"]) {
      addEventListener(event, () => isLeaving || turn() === last || leave(() => location.reload()));
    }
    if (last !== (sessionStorage.getItem(LAST) ?? "")) catchUp(last);
    dropEarlierSettings();
    if (member) localStorage.setItem(MEMBER, member);
    else localStorage.removeItem(MEMBER);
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
  function read(from, key) {
    try {
      const draft = JSON.parse(from.getItem(key) ?? "");
      return typeof draft.text === "string" ? draft : void 0;
    } catch {
      return void 0;
    }
  }
  var newDraftId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
  function allDrafts() {
    try {
      return storage.keys().flatMap((key) => key.startsWith(PREFIX) && read(storage, key) || []).sort((a, b) => (b.changed ?? 0) - (a.changed ?? 0));
    } catch {
      return [];
    }
  }
  function storeDraft(draft, last) {
    try {
      const listed = last?.id ? read(storage, PREFIX + last.id) : void 0;
      const own = listed && listed.text === last?.text;
      const same = own ? listed : allDrafts().find(({ text }) => text === draft.text);
      const id = same?.id ?? newDraftId();
      const changed = draft.text === last?.text && last.changed || Date.now();
      const stored = { ...draft, edited: true, id, changed };
      storage.setItem(PREFIX + id, JSON.stringify(stored));
      askToPersist();
      return stored;
    } catch {
      return void 0;
    }
  }
  function adoptOldDrafts() {
    if (member) return;
    const adopt = (from, key, age) => {
      const old = read(from, key);
      if (old && storeDraft(old, { ...old, changed: Date.now() - age })) from.removeItem(key);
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
  function read2(key, from) {
    try {
      return JSON.parse(from.getItem(key) ?? "");
    } catch {
      return void 0;
    }
  }
  function allKeys() {
    adoptOldDrafts();
    try {
      return storage.keys().filter(kindOf);
    } catch {
      return [];
    }
  }
  function ownKeys(entry) {
    const signedIn2 = [entry, ...[...document.cookie.matchAll(/loopwalk_entry_\w+=([^;]+)/g)].map((found) => found[1])];
    return allKeys().filter((key) => {
      const owner = entryOf(key);
      return !owner || signedIn2.includes(owner);
    });
  }
  function workAt(keys, from = storage) {
    const items = keys.map((key) => (
      /** @type {const} */
      [key, read2(key, from)]
    ));
    return Object.fromEntries(items.filter(([key, value]) => KINDS[kindOf(key) ?? ""].isWhole(value)));
  }
  var counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
  function summary(work) {
    const keys = Object.keys(work);
    const written = [...new Set(keys.filter((key) => key.startsWith("loopwalk.workshop.")).map(exerciseOf))];
    const answers = written.filter((name) => name.includes(".answer:")).length;
    const programs = written.filter((name) => name.startsWith("program:")).length;
    const challenges = written.filter((name) => name.includes(".settings:")).length;
    const exercises = written.length - answers - programs - challenges;
    const drafts = keys.filter((key) => kindOf(key) === "draft").length;
    const tasks = work["loopwalk.progress"]?.done.length;
    const places = work["loopwalk.places"]?.places.length;
    const parts = [
      drafts && counted(drafts, "studio draft"),
      tasks && counted(tasks, "finished task"),
      places && `your place in ${counted(places, "lesson")}`,
      exercises && `code for ${counted(exercises, "exercise")}`,
      programs && counted(programs, "edited program"),
      challenges && `settings for ${counted(challenges, "challenge")}`,
      answers && counted(answers, "written answer")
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
  function merge(loaded, label = { why: "Loaded from a file" }) {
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
      extend(versionsKey, "versions", versions, ({ text, clashes }) => `${Boolean(clashes)} ${text}`);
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
        addVersions(key, [{ text: value.text, ...label, at: Date.now() }]);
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
        const was = storage.getItem(key);
        storage.setItem(key, JSON.stringify(value));
        written.unshift([key, was]);
      }
    } catch {
      for (const [key, was] of written) {
        if (was === null) storage.removeItem(key);
        else storage.setItem(key, was);
      }
      throw new Error("This browser's storage is blocked, or has no room for it.");
    }
  }

  // static/js/your-work/sync.js
  var ENDPOINT = "/classes/work/";
  var PAUSE_MS = 1e4;
  var PATIENCE_MS = 3e4;
  var FIRST_WAIT_MS = 4e3;
  var BATCH_BYTES = 2e6;
  var KEEPALIVE_BYTES = 6e4;
  var AGREED = "/agreed/";
  var DEVICE = "device";
  var trouble = "";
  var timer = 0;
  var queue = Promise.resolve();
  function checksum(text) {
    let sum = 2166136261;
    for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 16777619);
    return sum;
  }
  var agreed = (key) => JSON.parse(localStorage.getItem(memberPrefix + AGREED + key) ?? "null");
  var follows = (key) => isMembers(key) && kindOf(key) !== "draft";
  var isOnServer = (key) => follows(key) && agreed(key)?.checksum === checksum(storage.getItem(key) ?? "");
  var unsentKeys = () => Object.keys(workAt(allKeys().filter((key) => follows(key) && !isOnServer(key))));
  function agree(key, revision, text) {
    localStorage.setItem(memberPrefix + AGREED + key, JSON.stringify({ revision, checksum: checksum(text) }));
  }
  function batch() {
    const items = unsentKeys().map((key) => (
      /** @type {[string, string]} */
      [key, storage.getItem(key) ?? ""]
    ));
    let bytes = 0;
    items.sort((a, b) => a[1].length - b[1].length);
    return Object.fromEntries(items.filter((item) => (bytes += new Blob([JSON.stringify(item)]).size) <= BATCH_BYTES));
  }
  function receive(key, theirs, device) {
    const [own, value] = [storage.getItem(key), JSON.parse(theirs.text)];
    if (!KINDS[kindOf(key) ?? ""]?.isWhole(value)) return;
    const isBehind = isOnServer(key) && theirs.revision > (agreed(key)?.revision ?? 0);
    const isOwn = theirs.device === device;
    if (own === null || isBehind && !isOwn) storage.setItem(key, theirs.text);
    else if (!isOwn) merge({ [key]: value }, { why: "From another device", clashes: key.includes(".workshop.code.") });
  }
  async function exchange() {
    const device = localStorage[memberPrefix + DEVICE] ??= newDraftId();
    const known = Object.fromEntries(allKeys().filter(follows).map((key) => [key, agreed(key)?.revision ?? 0]));
    const texts = batch();
    const body = new Blob([JSON.stringify({ member, device, known, texts })]);
    const options = { method: "POST", body, keepalive: body.size < KEEPALIVE_BYTES, signal: AbortSignal.timeout(PATIENCE_MS) };
    const response = await fetch(ENDPOINT, options).catch(() => null);
    if (!response || response.status >= 500) throw new Error("The server cannot be reached, so it will be tried again.");
    if (!response.ok) throw new Error(await response.text());
    const { saved, lost, refusal } = await response.json();
    if (isLeaving || localStorage[memberPrefix + DEVICE] !== device) return false;
    const isNews = (key) => (agreed(key)?.revision ?? 0) === (known[key] ?? 0) || storage.getItem(key) === null;
    for (const key of lost.filter(isNews)) localStorage.removeItem(memberPrefix + AGREED + key);
    for (const [key, { text, ...rest }] of Object.entries(saved).filter(([key2]) => isNews(key2))) {
      if (text !== void 0) receive(key, { text, ...rest }, device);
      agree(key, rest.revision, text ?? texts[key]);
    }
    const hasNews = Object.values(saved).some(({ text }) => text !== void 0);
    if (hasNews) dispatchEvent(new Event("storage"));
    if (refusal) throw new Error(refusal);
    if (!Object.keys(texts).length && unsentKeys().length && !Object.keys(batch()).length) {
      throw new Error("One piece of it is over 2 MB, which is the limit.");
    }
    return hasNews || lost.length > 0;
  }
  async function attempt() {
    if (!member || signedIn() !== member) return;
    clearTimeout(timer);
    timer = 0;
    try {
      if (await exchange() && unsentKeys().length) await exchange();
      trouble = "";
    } catch (error) {
      trouble = error instanceof DOMException ? "This browser's storage is blocked or full." : (
        /** @type {Error} */
        error.message
      );
    }
    if (trouble || unsentKeys().length) later();
    dispatchEvent(new Event("loopwalk:synced"));
  }
  var sync = () => queue = queue.then(attempt);
  function later() {
    timer ||= setTimeout(() => trouble || unsentKeys().length ? sync() : timer = 0, PAUSE_MS);
  }
  function dropOthersCopies() {
    for (const note of Object.keys(localStorage)) {
      if (!note.startsWith(MEMBERS) || note.startsWith(memberPrefix) || !note.includes(AGREED)) continue;
      const key = note.replace(AGREED, "");
      if (JSON.parse(localStorage[note]).checksum !== checksum(localStorage[key] ?? "")) continue;
      for (const each of [key, note]) localStorage.removeItem(each);
    }
  }
  var fetched = member ? Promise.race([sync(), new Promise((waited) => setTimeout(waited, FIRST_WAIT_MS))]) : null;
  if (member) {
    addEventListener("loopwalk:stored", later);
    for (const event of ["focus", "online"]) addEventListener(event, sync);
    addEventListener("blur", () => timer && unsentKeys().length && sync());
    addEventListener("visibilitychange", () => timer && unsentKeys().length && attempt());
    queue.then(dropOthersCopies).catch(() => {
    });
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
    part("at-risk").hidden = !held || Boolean(member || await navigator.storage?.persisted?.());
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
  part("in-class").hidden = !member;
  part("not-sent").hidden = Boolean(member);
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
