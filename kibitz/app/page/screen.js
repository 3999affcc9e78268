// What every screen has: its bar, redrawing that keeps the user's place, messages and dialogs.
const main = html("main", { tabindex: -1 });
const message = html("div.message", { role: "alert", hidden: "" });
document.body.append(main, message);

function report(error, ...actions) {
  if (!(error instanceof Refusal)) throw error;
  replace(message, html("p", error.message), actions, tool("close", trc("button", "Close"), dismiss));
  message.hidden = false;
}
const dismiss = () => { message.hidden = true; };

const address = (...parts) => `#${parts.map(encodeURIComponent).join("/")}`;
const go = (...parts) => { location.hash = address(...parts); };

// Asks for something to be made, and opens it.
const opening = (screen, name, keys) => ask(name, keys).then((made) => go(screen, made.name), report);

const tool = (name, label, click, enabled = true, more = {}) => html("button.tool",
  { type: "button", click, "aria-label": label, title: label, "data-key": `tool ${name}`, disabled: !enabled && "", ...more }, icon(name, null));
const action = (name, label, click, look = "", enabled = true) => html(`button.action.${look}`,
  { type: "button", click, "data-key": label, disabled: !enabled && "" }, name && icon(name, null), label);
const topBar = (title, back, ...tools) => html("header.bar",
  html("a.tool", { href: back, "aria-label": trc("button", "Back"), title: trc("button", "Back") }, icon("back", null)),
  html("h1", title), tools);

// `content` gets a function that closes the dialog.
function dialog(title, content, onClose = () => {}) {
  const close = () => element.close();
  const element = html("dialog", { "aria-label": title, close: () => { element.remove(); onClose(); } },
    html("div.heading", html("h2", title), tool("close", trc("button", "Close"), close)), content(close));
  document.body.append(element);
  element.showModal();
  element.querySelector("[autofocus], .primary")?.focus();
  return element;
}

class Page {
  static current = null;
  static pressed = false;
  static typing = false;

  constructor() {
    Page.current?.close();
    Page.current = this;
    Object.assign(this, { render: () => [], keys: {}, endings: [], due: false, open: true, onReturn: () => {} });
  }

  close() {
    this.open = false;
    for (const end of this.endings) end();
    for (const one of document.querySelectorAll("dialog")) one.close();
  }

  // All is drawn anew, but never under a finger or over text that is being typed.
  draw(...focus) {
    this.due = true;
    if (focus.length) this.focus = focus;
    setTimeout(() => this.paint());
  }

  paint() {
    if (!this.open || !this.due || Page.pressed || Page.typing) return;
    const active = document.activeElement;
    const name = ["data-key", "data-step", "data-cell"].find((one) => active?.hasAttribute(one));
    const same = name && `[${name}="${CSS.escape(active.getAttribute(name))}"]:not(:disabled, span)`;
    const wasInside = main.contains(active) && active !== main;
    const scrolled = new Map([...main.querySelectorAll("[data-scroll]")].map((one) => [one.dataset.scroll, one.scrollTop]));
    const byKeyboard = active?.matches(":focus-visible");
    replace(main, this.render());
    for (const one of main.querySelectorAll("[data-scroll]")) one.scrollTop = scrolled.get(one.dataset.scroll) ?? 0;
    const wanted = [...this.focus ?? [], same, ".tray .choice", ".choice"].filter(Boolean);
    if (wasInside) wanted.map((selector) => main.querySelector(selector)).find(Boolean)?.focus({ preventScroll: !byKeyboard });
    [this.due, this.focus] = [false, null];
  }
}

for (const [event, flag, value] of [
  ["pointerdown", "pressed", true], ["pointerup", "pressed", false], ["pointercancel", "pressed", false], ["click", "pressed", false],
  ["input", "typing", true], ["change", "typing", false], ["focusout", "typing", false],
]) {
  addEventListener(event, ({ target }) => {
    Page[flag] = value && main.contains(target) && !target.matches("select");
    // A touch's click comes a little after the finger lifts.
    setTimeout(() => Page.current?.paint(), event === "pointerup" ? 80 : 0);
  }, true);
}

addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest?.("input, select, dialog")) return;
  const shortcut = entryOf(Page.current?.keys ?? {}, event.key);
  shortcut?.();
  if (shortcut || moveFocus(main, event)) event.preventDefault();
});
addEventListener("focus", () => Page.current?.onReturn());
