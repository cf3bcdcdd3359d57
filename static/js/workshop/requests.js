// Asking the server.

import { patientFetch } from "../busy.js";

const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 30_000;

/** The server or the network has failed, and not the student. The same attempt may work later. */
export class Outage extends Error {}

/** The server has refused, and would do so again. */
export class Refusal extends Error {}

function noAnswer() {
  return Promise.reject(new Outage("The server did not answer. Is it running?"));
}

/**
 * Like fetch, but any failure is an error that a student can read.
 * @param {string} address
 * @param {RequestInit} options
 */
export async function ask(address, options) {
  const response = await patientFetch(address, options).catch(noAnswer);
  if (response.ok) return response;
  const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
  const cause = plain ? await response.text().catch(noAnswer) : `The server answered ${response.status}.`;
  throw response.status >= 500 || response.status === 429 ? new Outage(cause) : new Refusal(cause);
}

/**
 * @param {string} address
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
export async function post(address, body, signal) {
  return (await ask(address, { method: "POST", body: JSON.stringify(body), signal })).json().catch(noAnswer);
}

/**
 * Tries until there is no outage. The pauses grow, and differ, so that a class does not return at once.
 * @template T
 * @param {() => Promise<T>} action
 * @param {(cause: string) => void} waiting
 */
export async function outlastOutage(action, waiting) {
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 1.5, LONGEST_PAUSE_MS)) {
    try {
      return await action();
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
      waiting(error.message);
    }
    await new Promise((resume) => setTimeout(resume, (pause * (1 + Math.random())) / 2));
  }
}
