// Talking to the server.
class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status; // 0 if the server was not reached
  }
}
const CONFLICT = 409;

async function ask(name, keys = {}) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(keys) };
  const response = await fetch(`/api/${name}`, request).catch(() => {
    throw new Refusal(tr("Kibitz cannot be reached, so nothing was saved just now. Start it again: all earlier steps are safe."), 0);
  });
  const answer = await response.json().catch(() => ({ error: tr("Kibitz has run into a fault. Its terminal has the details.") }));
  if (answer.error) throw new Refusal(answer.error, response.status);
  return answer;
}

const pause = (milliseconds) => new Promise((go) => { setTimeout(go, milliseconds); });

// A search on the server. `done` gives its result, or null once it is cancelled.
class Search {
  constructor(starting, onNews = () => {}) {
    Object.assign(this, { state: "waiting", seconds: 0, result: null, version: 0 });
    this.done = this.watch(starting, onNews);
  }

  async watch(starting, onNews) {
    try {
      this.started = await starting;
      if (this.cancelled) this.cancel();
      while (!this.cancelled && this.state !== "done") {
        const before = [this.state, this.version];
        Object.assign(this, await ask("search/watch", { search: this.started.search, version: this.version }));
        if (!this.cancelled) onNews(this, this.state !== before[0] || this.version !== before[1]);
      }
    } catch (error) {
      this.state = "done";
      if (!this.cancelled) throw error;
    }
    return this.cancelled ? null : this.result;
  }

  cancel() {
    const running = this.started && this.state !== "done";
    this.cancelled = true;
    if (running) ask("search/cancel", { search: this.started.search }).catch(() => {});
  }

  // The search goes on without this page.
  leave() {
    this.cancelled = true;
  }
}

// How far the kernels are compiled. One element, kept up to date wherever it is shown.
const readiness = (() => {
  const element = html("div.readiness", { role: "status", hidden: "" });
  (async () => {
    for (;;) {
      const { running, done, parts } = await ask("status").catch(() => ({ done: 0, parts: 0 }));
      element.hidden = done === parts;
      if (element.hidden) return;
      replace(element, html("progress", { value: done + 0.3, max: parts, "aria-label": tr("Getting ready") }),
        html("small", tr("On the first run the engine has to get ready. You can start meanwhile. Now: {parts}.", { parts: listing(running) })));
      await pause(1500);
    }
  })();
  return element;
})();

const waitingFor = (search, doing) => html("p.waiting", { role: "status" }, html("span.spinner"),
  search?.state === "compiling" ? tr("The engine is getting ready, which takes about a minute on the first run.") : doing);
