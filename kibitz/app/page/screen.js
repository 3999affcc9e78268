// What every screen has: its bar, its drawing, messages and dialogs.
/** @import { Attributes, Child } from "../../puzzles/web/view/dom.js" */
/** @import { Search } from "./server.js" */
import { create, html, render } from "../../puzzles/web/view/dom.js";
import { icon } from "../../puzzles/web/view/icons.js";
import { listing, tr, trc } from "../../puzzles/web/view/language.js";
import { entryOf } from "../../puzzles/web/view/lists.js";
import { ignoreSecondTaps, moveFocus } from "../../puzzles/web/view/taps.js";
import { ask, pause, Refusal } from "./server.js";

const main = create(html("main", { tabindex: -1 }));
const message = create(html("div.message", { role: "alert", hidden: true }));
document.body.append(main, message);

/** @param {string} name an icon's @param {string} label @param {() => unknown} click @param {Attributes} more */
export const tool = (name, label, click, enabled = true, more = {}) => html("button.tool",
  { type: "button", click: () => click(), "aria-label": label, title: label, "data-key": `tool ${name}`, disabled: !enabled, ...more }, icon(name, null));

/** @param {string | null} name an icon's @param {string} label @param {() => unknown} click */
export const action = (name, label, click, look = "", enabled = true) => html(`button.action.${look}`,
  { type: "button", click: () => click(), "data-key": label, disabled: !enabled }, name && icon(name, null), label);

/** @param {string | null} name an icon's @param {string} label @param {string} href */
export const link = (name, label, href, look = "") => html(`a.action.${look}`, { href, key: href }, name && icon(name, null), label);

/** @param {string} title @param {string} back an address @param {Child[]} tools */
export const topBar = (title, back, ...tools) => html("header.bar",
  html("a.tool", { href: back, "aria-label": trc("button", "Back"), title: trc("button", "Back") }, icon("back", null)), html("h1", title), tools);

export const dismiss = () => { message.hidden = true; };

/** @param {unknown} error @param {Child[]} actions */
export function report(error, ...actions) {
  if (!(error instanceof Refusal)) throw error;
  render(message, html("p", error.message), actions, tool("close", trc("button", "Close"), dismiss));
  message.hidden = false;
}

let requests = 0;

/** The screen says that it is busy until this has settled, and is drawn. @template T @param {Promise<T>} work */
export async function busy(work) {
  requests += 1;
  main.setAttribute("aria-busy", "true");
  try {
    return await work;
  } finally {
    setTimeout(() => {
      requests -= 1;
      if (!requests) main.removeAttribute("aria-busy");
    });
  }
}

/** @param {string[]} parts */
export const address = (...parts) => `#${parts.map(encodeURIComponent).join("/")}`;

/** Builds the screen anew from its address. */
export const reopen = () => dispatchEvent(new Event("hashchange"));

/** @param {string[]} parts */
export function go(...parts) {
  history.pushState(null, "", address(...parts));
  reopen();
}

/** @param {string} title @param {(close: () => void, draw: () => void) => Child} content */
export function dialog(title, content, onClose = () => {}) {
  const closed = () => {
    element.remove();
    onClose();
  };
  const element = /** @type {HTMLDialogElement} */ (create(html("dialog", { "aria-label": title, close: closed })));
  const close = () => element.close();
  const draw = () => render(element, html("div.heading", html("h2", title), tool("close", trc("button", "Close"), close)), content(close, draw));
  draw();
  document.body.append(element);
  element.showModal();
  /** @type {HTMLElement | null} */ (element.querySelector("[autofocus], .primary"))?.focus();
}

export class Page {
  /** @type {Page | null} */
  static current = null;
  /** Until there is one, the screen before stays. @type {(() => Child) | null} */
  render = null;
  /** @type {Record<string, () => unknown>} */
  keys = {};
  /** @type {(() => unknown)[]} */
  endings = [];
  /** When the window has the focus again. @type {() => unknown} */
  onReturn = () => {};
  open = true;
  #due = false;
  #working = false;
  #scrolledTo = "";
  /** @type {string[]} */
  #focus = [];

  constructor() {
    Page.current?.close();
    Page.current = this;
  }

  close() {
    this.open = false;
    for (const end of this.endings) end();
    for (const one of document.querySelectorAll("dialog")) one.close();
  }

  /**
   * One request at a time: a tap that comes meanwhile was meant for a screen that is going.
   * @param {() => Promise<unknown>} work
   */
  async act(work) {
    if (this.#working || !this.open) return;
    this.#working = true;
    dismiss();
    await busy(work()).catch(report).finally(() => { this.#working = false; });
  }

  /** Asks for something to be made, and opens it. @param {string} screen @param {string} call @param {object} keys */
  opening(screen, call, keys) {
    return this.act(async () => go(screen, (await ask(call, keys)).name));
  }

  /** @param {string[]} focus selectors, of which the first that is found gets the focus and is scrolled into view */
  draw(...focus) {
    if (focus.length) this.#focus = focus;
    if (!this.#due) queueMicrotask(() => this.#paint());
    this.#due = true;
  }

  #paint() {
    const [focus, active] = [this.#focus, document.activeElement];
    [this.#due, this.#focus] = [false, []];
    if (!this.open || !this.render) return;
    const wasInside = main.contains(active) && active !== main;
    // Under its key, nothing of another screen is kept: least of all a scroll.
    render(main, html("div.screen", { key: location.hash }, this.render()));
    const first = (/** @type {string[]} */ selectors) =>
      selectors.map((selector) => main.querySelector(selector)).find((found) => found instanceof HTMLElement);
    const isLost = wasInside && (!active?.isConnected || active.matches(":disabled"));
    this.#scrollPane();
    first(focus)?.scrollIntoView({ block: "nearest" });
    (first(focus) ?? (isLost ? first([".tray .choice", ".form button", ".choice", ".dock button"]) : null))?.focus({ preventScroll: true });
  }

  /** A part of the sheet that is too long for its tab shows what the step is about. */
  #scrollPane() {
    const spots = [...main.querySelectorAll(".table:not(.editing) .pane.shown :is(.choice, .changed, .advised)")];
    const about = spots.map((spot) => spot.getAttribute("data-spot")).join();
    const pane = spots[0]?.closest(".pane");
    if (pane && about !== this.#scrolledTo) {
      const [first, frame] = [spots[0], pane].map((one) => one.getBoundingClientRect());
      const bottom = Math.max(...spots.map((spot) => spot.getBoundingClientRect().bottom));
      pane.scrollTop += Math.min(first.top - frame.top, Math.max(bottom + 4 - frame.bottom, 0));
    }
    this.#scrolledTo = about;
  }
}

/** How far the kernels are compiled. */
let status = { running: [], done: 0, parts: 0 };

export async function watchReadiness() {
  do {
    status = await ask("status").catch(() => status);
    Page.current?.draw();
    await pause(1500);
  } while (status.done < status.parts);
}

export const readiness = () => status.done < status.parts && html("div.readiness", { role: "status" },
  html("progress", { value: status.done + 0.3, max: status.parts, "aria-label": tr("Getting ready") }),
  html("small", tr("On the first run the engine has to get ready. You can start meanwhile. Now: {parts}.", { parts: listing(status.running) })));

/** @param {Search<unknown> | null} search @param {string} doing */
export function waitingFor(search, doing) {
  const causes = {
    compiling: tr("The engine is getting ready, which takes about a minute on the first run."),
    lost: tr("Kibitz cannot be reached. This goes on as soon as it is back."),
  };
  return html("p.waiting", { role: "status" }, html("span.spinner"), entryOf(causes, search?.state ?? "") ?? doing);
}

/** A field hands its text over as it loses the focus, which Safari leaves there when a button is tapped. */
export function enterTyping() {
  if (document.activeElement instanceof HTMLInputElement && document.activeElement.type === "text") document.activeElement.blur();
}

ignoreSecondTaps();
addEventListener("click", ({ target }) => target instanceof Element && target.closest("button, a") && enterTyping(), true);
addEventListener("focus", () => Page.current?.onReturn());
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.closest("input, select, dialog");
  if (event.altKey || event.ctrlKey || event.metaKey || isTyping) return;
  const shortcut = entryOf(Page.current?.keys ?? {}, event.key);
  shortcut?.();
  if (shortcut || moveFocus(main, event)) event.preventDefault();
});
