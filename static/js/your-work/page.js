// The page that saves a person's work to a file, and loads one.

import "./signed-out.js";
import { part, say } from "../parts.js";
import { readFile, saveFile } from "./file.js";
import { merge } from "./merge.js";
import { askToPersist } from "./persistence.js";
import { member } from "./storage.js";
import { allKeys, counted, ownKeys, summary, workAt } from "./stored.js";
import "./sync.js";

const picker = /** @type {HTMLInputElement} */ (part("file"));

async function show() {
  const keys = ownKeys();
  const held = summary(workAt(keys));
  say("held", held ? `This browser holds ${held}.` : "This browser holds no work yet.");
  part("save").hidden = !held;
  part("others").hidden = keys.length === allKeys().length;
  if (held) askToPersist();
  part("at-risk").hidden = !held || Boolean(member || (await navigator.storage?.persisted?.()));
}

/** @param {File} file */
async function load(file) {
  const work = await readFile(file);
  const { changed, exercises, drafts } = merge(work);
  const sentences = [
    changed ? `Loaded ${summary(work) || "the file"}.` : "This browser already has everything in that file.",
    exercises && `In ${counted(exercises, "exercise")} the code here differs. It stays, and the file's is under Versions.`,
    drafts && `${counted(drafts, "draft")} differed, so both texts are under Drafts in the studio.`,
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
    say("refused", `Nothing was loaded from “${file.name}”. ${/** @type {Error} */ (error).message}`);
  }
  picker.value = "";
  show();
};
for (const event of ["storage", "pageshow"]) addEventListener(event, show);
show();
