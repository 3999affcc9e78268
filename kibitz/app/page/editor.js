// Editing a table by tapping its picture. Each change is saved, and the server names the faults.
//
// `parts(root, local)` lists what can be edited. A part has a `title`, the `paths` of its keys, and
// a `form()` or an `act()`. It is reached by its `spot` on the picture, or else by a button. While
// it is open, its own `taps()` go on the picture. A part with neither only `lights` spots for a fault.
class Editor {
  constructor(page, options) {
    Object.assign(this, { page, faults: [], history: [], future: [], local: {}, saving: Promise.resolve(), saved: options.table }, options);
    this.root = new Field(() => this.table, (table) => this.change(table), "table");
    page.render = () => this.render();
    page.keys = { u: () => this.travel(this.history, this.future), r: () => this.travel(this.future, this.history), Escape: () => this.look({ part: null }) };
    const warn = (event) => this.saved !== this.table && event.preventDefault();
    addEventListener("beforeunload", warn);
    page.endings.push(() => removeEventListener("beforeunload", warn));
    page.draw();
  }

  look(changes, ...focus) {
    Object.assign(this.local, changes);
    this.page.draw(...focus);
  }

  change(table) {
    this.future = [];
    this.history.push(this.table);
    this.table = table;
    this.save();
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.table);
    this.table = from.pop();
    this.save();
  }

  // Saves go one after another, and one that a newer change has overtaken is left out.
  save() {
    const { table } = this;
    main.setAttribute("aria-busy", true);
    this.page.draw();
    this.saving = this.saving.then(async () => {
      if (table !== this.table) return;
      try {
        this.faults = await this.write(table);
        this.saved = table;
        dismiss();
      } catch (error) {
        if (error.status === CONFLICT) await this.onConflict(error, table);
        else report(error, action(null, tr("Save again"), () => this.save()));
      }
      this.page.draw();
      if (table === this.table) setTimeout(() => main.removeAttribute("aria-busy"));
    });
  }

  whenSaved(then) {
    return this.saving.then(() => this.saved === this.table && then()).catch(report);
  }

  render() {
    let parts = [];
    let drawn = null;
    let open = null;
    const isAbout = ({ paths = [], exactly }, { where }) =>
      paths.some((path) => where === path || (!exactly && (where.startsWith(`${path}.`) || where.startsWith(`${path}[`))));
    const faultsOf = (part) => this.faults.filter((fault) => isAbout(part, fault));
    const choose = (part) => (part.act ?? part.show ? (part.act ?? part.show)() : this.look({ part: part.spot ?? part.title, pane: part.pane ?? this.local.pane }, ".dock .heading .tool"));
    try {
      parts = this.parts(this.root, this.local, (changes) => this.look(changes));
      open = parts.find((part) => (part.spot ?? part.title) === this.local.part);
      const marks = noMarks();
      for (const part of parts.filter((one) => faultsOf(one).length)) for (const spot of [part.spot, ...part.lights ?? []]) marks.lit[spot] = "faulty";
      for (const spot of [open?.spot, open?.chosen].filter(Boolean)) marks.lit[spot] = "selected";
      const spots = parts.filter(({ spot }) => spot).map((part) => ({ key: part.spot, label: part.title, act: () => choose(part) }));
      const choices = new Choices([...open?.taps?.() ?? [], ...spots], ({ act }) => act(), { marks });
      drawn = this.picture(this.table, choices, { ...this.local, editing: true, look: (changes) => this.look(changes) }, open);
    } catch (error) {
      // A file that was edited by hand can be too broken to draw. Its faults say why.
      if (!this.faults.length) throw error;
    }

    const fault = (one) => {
      const part = parts.find((any) => !any.act && isAbout(any, one));
      const words = part?.unset ? tr("not set yet") : one.what;
      const text = [(part?.title ?? one.where) && html("b", `${part && !part.wide ? part.title : one.where}: `), words];
      return html("li", part !== open && (part?.form || part?.show) ? button(text, () => choose(part), { "data-key": `fault ${one.where}` }) : text);
    };
    const faults = open ? faultsOf(open).filter(() => !open.unset) : this.faults;
    const list = faults.length > 0 && html("ul.faults", { "aria-label": tr("What does not fit yet") }, faults.map(fault));
    const chips = html("div.options", parts.filter(({ spot, listed, form }) => form && (!spot || listed)).map((part) =>
      html(`button.option-button${faultsOf(part).length ? ".faulty" : ""}`, { type: "button", "data-key": `part ${part.title}`, click: () => choose(part) }, part.title)));
    const close = () => this.look({ part: null }, `[data-step="${CSS.escape(open.spot ?? "")}"]`, `[data-key="part ${CSS.escape(open.title)}"]`);

    return [
      topBar(this.title, this.back, tool("undo", trc("button", "Undo"), this.page.keys.u, this.history.length > 0),
        tool("redo", tr("Redo"), this.page.keys.r, this.future.length > 0), this.tools?.()),
      html("div.table.editing", html("div.stage", drawn ?? html("div.picture"), html("div.dock",
        open && html("div.heading", html("h2", open.title), tool("check", tr("Close this part"), close)),
        html("div.form", { "data-scroll": `form ${this.local.part}` }, open ? [list, open.form()] : [html("p.note", this.intro), chips, list]),
        !open && html("div.row.actions", this.actions())))),
    ];
  }
}

// A position or an edition in a file of its own.
async function fileEditor(page, folder, name, options) {
  const opened = await ask("draft/open", { folder, name });
  let { revision } = opened;
  const editor = new Editor(page, {
    title: name, back: "#", table: opened.table, faults: opened.faults,
    async write(table) {
      const saved = await ask("draft/save", { folder, name, revision, table });
      revision = saved.revision;
      return saved.faults;
    },
    async onConflict(error, table) {
      const copy = await ask("draft/copy", { folder, name, table }).catch(report);
      if (!copy) return;
      editor.saved = editor.table;
      history.replaceState(null, "", address(SCREEN_OF[folder], copy.name));
      await route();
      report(new Refusal([error.message, tr("Yours is saved as {name}.", { name: copy.name })].join(" "), CONFLICT));
    },
    tools: () => tool("menu", tr("More"), () => dialog(name, (close) => html("div.menu", exportLink(folder, name),
      action("edit", tr("Rename"), () => { close(); editor.whenSaved(() => renaming(folder, name, (renamed) => go(SCREEN_OF[folder], renamed))); })))),
    ...options(opened, () => editor),
  });
}
