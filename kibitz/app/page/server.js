// Talking to the server.
/** @import { Fault } from "./types.js" */
import { tr } from "../../puzzles/web/view/language.js";

export const CONFLICT = 409;
const GONE = 410;
const RETRIES = [150, 500, 1200]; // the milliseconds before each
const PATIENCE = 15_000;

/** Something that the user is told. Any other error is a fault of the page. */
export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 if no answer came @param {Fault[]} faults */
  constructor(message, status = 400, faults = []) {
    super(message);
    this.status = status;
    this.faults = faults;
  }
}

/** @param {unknown} error @param {number} status */
export const hasStatus = (error, status) => error instanceof Refusal && error.status === status;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((go) => { setTimeout(go, milliseconds); });

/**
 * A request that is lost is sent again. By its key, the server acts on it only once.
 * @param {string} name @param {object} keys @returns {Promise<any>}
 */
export async function ask(name, keys = {}) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key, "Kibitz-Lang": document.documentElement.lang };
  const request = { method: "POST", headers, body: JSON.stringify(keys) };
  let response = null;
  for (const wait of [0, ...RETRIES]) {
    if (wait) await pause(wait);
    response = await fetch(`/api/${name}`, { ...request, signal: AbortSignal.timeout(PATIENCE) }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (answer?.error) throw new Refusal(answer.error, response?.status, answer.faults);
    if (answer) return answer;
  }
  throw response?.status === 500 ? new Refusal(tr("Kibitz has run into a fault. Its terminal has the details."), 500)
    : new Refusal(tr("Kibitz cannot be reached. Start it again: all earlier steps are safe."), 0);
}

/**
 * A search on the server. It is watched however long the server is away, and started again if the
 * server has forgotten it. `done` gives its result, or null once it is cancelled.
 * @template Result
 */
export class Search {
  /** @type {"waiting" | "compiling" | "running" | "lost" | "done"} */
  state = "waiting";
  /** @type {Result | null} */
  result = null;
  /** The answer to the call that started it. @type {any} */
  started = null;
  seconds = 0;
  version = 0;
  cancelled = false;

  /** @param {() => Promise<any>} start @param {() => void} onNews @param {any} started if that call is already made */
  constructor(start, onNews = () => {}, started = null) {
    this.started = started;
    this.done = this.#watch(start, onNews);
  }

  /** @param {() => Promise<any>} start @param {() => void} onNews */
  async #watch(start, onNews) {
    while (!this.cancelled && this.state !== "done") {
      try {
        this.started ??= await start();
        if (this.cancelled) this.cancel();
        else Object.assign(this, await ask("search/watch", { search: this.started.search, version: this.version }));
      } catch (error) {
        if (hasStatus(error, GONE)) [this.started, this.version] = [null, 0];
        else if (hasStatus(error, 0)) this.state = "lost";
        else if (!this.cancelled) {
          this.state = "done";
          onNews();
          throw error;
        }
      }
      if (!this.cancelled) onNews();
    }
    return this.cancelled ? null : this.result;
  }

  cancel() {
    this.leave();
    if (this.started && this.state !== "done") ask("search/cancel", { search: this.started.search }).catch(() => {});
  }

  /** The search goes on without this page. */
  leave() {
    this.cancelled = true;
  }
}
