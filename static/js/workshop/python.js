// The page's side of the worker that runs a student's code. The code can speak for the worker, so
// whatever comes back is only text to show. The server does the marking.

import { Outage } from "./requests.js";
import { forgetSnapshot, loadSnapshot, saveSnapshot } from "./snapshot.js";

/** @typedef {{ worker: string, relay: string, pyodide: string, bytes: number, modules: Record<string, string> }} Runtime */
/** @typedef {{ content?: string | null, tool_calls?: unknown }} Reply The model's last message. */
/** @typedef {{ text?: unknown, error?: unknown, reply?: Reply }} Answer A `text` of null is Python's None. */
/** @typedef {{ traceback: string, line: number, answer?: Answer }} Played */
/**
 * @typedef {object} Listener
 * @property {(fraction: number) => void} loading
 * @property {() => void} ready
 * @property {(cause: string) => void} failed
 * @property {(text: string) => void} printed
 */

const LOADING_SILENCE_MS = 120_000;
const PLAYING_SILENCE_MS = 20_000;
const GRACE_MS = 500;
const STUCK =
  `Your code ran for ${PLAYING_SILENCE_MS / 1000} seconds without calling the model or a tool, ` +
  "so Python was restarted. Look for a huge calculation, or a loop that catches every exception.";

/** @param {any} ended */
function asPlayed(ended) {
  const { index, traceback = "", line = 0, answer } = ended ?? {};
  return { index: Number(index), traceback: String(traceback), line: Number(line), answer };
}

/** The code did not do the same when it was played again from its start, so its runs are spoilt. */
export class Unrepeatable extends Error {}

export class Python {
  /**
   * @param {Runtime} runtime
   * @param {Listener} listener
   */
  constructor(runtime, listener) {
    this.runtime = runtime;
    this.listener = listener;
    /** @type {Worker | null} */
    this.worker = null;
    /** @type {{ resolve: (value: any) => void, reject: (error: Error) => void } | null} */
    this.pending = null;
    this.ready = false;
    this.playing = false;
    this.watchdog = 0;
    this.modelMs = 0;
    /** @type {(index: number) => void} */
    this.starting = () => {};
    /** @type {Promise<void> | null} */
    this.started = null;
    this.address = runtime.worker;
    this.version = JSON.stringify(runtime);
  }

  /** Resolves once Python is ready. After a failure, it tries again. */
  start() {
    if (!this.started) {
      this.started = this.load();
      this.started.catch((error) => this.listener.failed(error.message));
    }
    return this.started;
  }

  async load() {
    this.listener.loading(0);
    const snapshot = await loadSnapshot(this.version);
    try {
      await this.launch(snapshot).catch(async (error) => {
        if (!snapshot) throw error;
        await forgetSnapshot(); // it may be damaged
        await this.launch(undefined);
      });
    } catch (error) {
      this.started = null;
      throw new Outage(/** @type {Error} */ (error).message);
    }
    this.ready = true;
    this.listener.ready();
  }

  /**
   * @param {Blob | undefined} snapshot
   * @returns {Promise<void>}
   */
  async launch(snapshot) {
    this.worker = new Worker(this.address, { type: "module" });
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = () => this.fail("Python could not be loaded. Is the server running?");
    const pyodide = new URL(this.runtime.pyodide, location.href).href;
    if ((await this.ask({ type: "load", ...this.runtime, pyodide, snapshot })) !== "has-origin") return;
    this.worker.terminate();
    if (this.address === this.runtime.relay) throw new Error("This browser cannot sandbox Python.");
    this.address = this.runtime.relay;
    await this.launch(snapshot);
  }

  /**
   * @param {string} code
   * @param {{ path: string, task: string, seconds?: number }[]} runs `seconds` is how long a real model may take.
   * @param {{ sideBySide: boolean, pastCrashes: boolean }} options
   * @param {(index: number) => void} starting Whatever is printed next belongs to that run.
   */
  begin(code, runs, options, starting) {
    if (!this.ready) throw new Outage("Python is starting again. Try in a moment.");
    this.modelMs = 1000 * (runs[0]?.seconds ?? 0);
    const listed = runs.map(({ path, task }) => ({ address: new URL(path, location.href).href, task }));
    this.starting = starting;
    this.worker?.postMessage({ type: "begin", code, runs: listed, modelMs: this.modelMs, ...options });
  }

  /** @returns {Promise<(Played & { index: number })[] | null>} The runs that ended in it, or null if none was left. */
  playRound() {
    this.playing = true;
    return this.ask({ type: "round" });
  }

  /** A restart takes seconds, so a round that is about to end is let end. */
  stop() {
    const { pending } = this;
    if (this.playing) setTimeout(() => pending === this.pending && this.restart("Stopped."), GRACE_MS);
  }

  /** @param {object} message */
  ask(message) {
    return new Promise((resolve, reject) => {
      this.pending = { resolve, reject };
      this.worker?.postMessage(message);
      this.watch();
    });
  }

  /** @param {any} message */
  receive(message) {
    if (!this.pending) return;
    const { type, text, ended } = message ?? {};
    if (type === "failed") this.fail(String(text));
    else if (type === "lost") this.settle()?.reject(new Outage(String(text)));
    else if (type === "printed") this.listener.printed(String(text));
    else if (type === "played") this.settle()?.resolve(Array.isArray(ended) ? ended.map(asPlayed) : null);
    else if (type === "unrepeatable") {
      this.settle()?.reject(new Unrepeatable("Your code could not be played."));
      this.restart(""); // it may still be running, and may have left things behind
    } else if (type === "has-origin" && !this.playing) this.settle()?.resolve(type);
    else if (type === "ready" && !this.playing) {
      if (message.snapshot) saveSnapshot(this.version, new Blob([message.snapshot]));
      this.settle()?.resolve(undefined);
    } else {
      if (type === "loading") this.listener.loading(Number(message.fraction) || 0);
      if (type === "starting") this.starting(Number(message.index));
      this.watch(type === "asking");
    }
  }

  /** @param {boolean} [asking] Whether the code is waiting for the server, which is not its fault. */
  watch(asking) {
    clearTimeout(this.watchdog);
    // Pyodide hangs, and says nothing, where WebAssembly cannot start.
    this.watchdog = this.playing
      ? setTimeout(() => this.restart(STUCK), asking ? LOADING_SILENCE_MS + this.modelMs : PLAYING_SILENCE_MS)
      : setTimeout(() => this.fail("Python did not start in this browser."), LOADING_SILENCE_MS);
  }

  settle() {
    const { pending } = this;
    clearTimeout(this.watchdog);
    this.pending = null;
    this.playing = false;
    return pending;
  }

  /** @param {string} cause */
  end(cause) {
    this.worker?.terminate();
    this.worker = null;
    this.ready = false;
    this.settle()?.reject(new Error(cause));
  }

  /** @param {string} cause */
  restart(cause) {
    this.end(cause);
    this.started = null;
    this.start();
  }

  /** @param {string} cause */
  fail(cause) {
    if (this.ready) this.restart(cause);
    else this.end(cause);
  }
}
