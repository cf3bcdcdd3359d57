// Bundles files of static/ into static/dist/, under the current folder. With --check it writes
// nothing, and fails if static/dist/ differs from what it would write. See docs/dev/assets.md.

import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";

const DIST = path.resolve("static/dist");

/** The scripts of a static copy's pages. A page opened from file:// can load no module. */
const STATIC_COPY = [
  "lessons/course.js",
  "lessons/find-fault.js",
  "lessons/handout.js",
  "lessons/predictions.js",
  "lessons/references.js",
  "lessons/resume.js",
  "progress.js",
  "race.js",
  "records.js",
  "showcase.js",
  "theme.js",
  "unpack.js",
  "your-work/page.js",
];

const STUDENT_STYLESHEETS = ["site.css", "player.css", "drawings.css", "classroom.css"];

/**
 * A second copy of player.js in one page would take over each player again.
 * @type {import("esbuild").Plugin}
 */
const sharedPlayer = {
  name: "shared-player",
  setup({ onLoad }) {
    onLoad({ filter: /[\\/]js[\\/]player\.js$/ }, () => ({
      contents: "export const { Player, players } = loopwalkPlayer;",
    }));
  },
};

/** @type {import("esbuild").BuildOptions} */
const SCRIPT = {
  format: "iife",
  outbase: "static/js",
  outdir: DIST,
  banner: { js: '"use strict";' },
  // A plain script has no import.meta, and esbuild would only warn of it.
  logOverride: { "empty-import-meta": "error" },
};

/** @type {import("esbuild").BuildOptions[]} */
const BUNDLES = [
  { ...SCRIPT, entryPoints: ["static/js/player.js"], globalName: "loopwalkPlayer" },
  {
    ...SCRIPT,
    entryPoints: STATIC_COPY.map((name) => `static/js/${name}`),
    plugins: [sharedPlayer],
  },
  // A whole hall opens a room at once, so a student's page has one script and one stylesheet.
  {
    ...SCRIPT,
    entryPoints: [{ in: "static/js/classroom/student.js", out: "student" }],
    // htmx declares a global variable, so it must stay outside the bundle's function.
    banner: { js: `"use strict";\n${fs.readFileSync("static/vendor/htmx.min.js", "utf8")}` },
  },
  {
    stdin: {
      contents: STUDENT_STYLESHEETS.map((name) => `@import "./${name}";`).join("\n"),
      resolveDir: "static/css",
      loader: "css",
    },
    external: ["*.woff2"],
    outfile: path.join(DIST, "student.css"),
  },
];

const results = await Promise.all(
  BUNDLES.map((options) => build({ ...options, bundle: true, write: false })),
);
const built = new Map(
  results.flatMap(({ outputFiles }) => outputFiles.map((file) => [file.path, file.text])),
);

if (process.argv.includes("--check")) {
  const saved = new Map(
    fs
      .readdirSync(DIST, { recursive: true, encoding: "utf8" })
      .map((name) => path.join(DIST, name))
      .filter((file) => fs.statSync(file).isFile())
      .map((file) => [file, fs.readFileSync(file, "utf8")]),
  );
  for (const file of new Set([...built.keys(), ...saved.keys()])) {
    if (built.get(file) === saved.get(file)) continue;
    console.log(`${path.relative(".", file)} is stale.`);
    process.exitCode = 1;
  }
  if (process.exitCode) console.log("Run `python scripts/javascript.py --build`, and commit.");
} else {
  fs.rmSync(DIST, { recursive: true, force: true });
  for (const [file, text] of built) {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
}
console.log(`static/dist: ${built.size} bundles`);
