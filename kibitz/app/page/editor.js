// Editing a table by tapping its picture. Each change is saved, and the server names the faults.
/** @import { Child } from "../../puzzles/web/view/dom.js" */
/** @import { Gaze } from "./pictures.js" */
/** @import { Page } from "./screen.js" */
/** @import { Fault, Table } from "./types.js" */
import { Choices } from "../../puzzles/web/view/choices.js";
import { button, html } from "../../puzzles/web/view/dom.js";
import { tr, trc } from "../../puzzles/web/view/language.js";
import { noMarks } from "../../puzzles/web/view/marks.js";
import { exportLink, renaming, SCREEN_OF } from "./files.js";
import { Field, labelsOf, liesIn } from "./forms.js";
import { action, address, busy, dialog, dismiss, enterTyping, go, reopen, report, tool, topBar } from "./screen.js";
import { ask, CONFLICT, hasStatus, Refusal } from "./server.js";

/**
 * Something that can be edited. With neither a form nor an act, it only lights spots for a fault.
 * @typedef {object} Part
 * @property {string} title
 * @property {string} [spot] where it is tapped on the picture; without one it has a button
 * @property {boolean} [listed] whether it has a button as well
 * @property {string[]} [paths] its keys in the file
 * @property {boolean} [exactly] whether a fault deeper in those keys is another part's
 * @property {() => Child} [form]
 * @property {() => unknown} [act] what a tap does at once, in place of opening a form
 * @property {() => unknown} [show] how its faults are brought into view, if not by its form
 * @property {() => { key: string, label: string, act: () => unknown }[]} [taps] on the picture, while it is open
 * @property {(x: number, y: number) => unknown} [ground] for a tap on the bare map
 * @property {(fault: Fault) => string | false} [say] its own words for a fault
 * @property {string[]} [lights] further spots that show its faults
 * @property {string | false} [chosen] a spot that is lit while it is open
 * @property {string} [pane] the tab of the sheet that it is on
 * @property {boolean} [small] whether its form needs little room
 * @property {boolean} [unset] whether it has yet to be entered
 * @property {boolean} [complete] for a part of the set-up, whether the editor can move on from it
 * @property {boolean} [single] whether one choice settles it
 */
/** The open part, the sheet and its tab, and whatever a part keeps in mind. @typedef {Record<string, any>} Local */
/** @typedef {(changes: Local) => void} Look */
/** @typedef {{ faults: Fault[], waits?: string }} Checked */
/**
 * @typedef {object} Subject
 * @property {(root: Field, local: Local, look: Look) => Part[]} parts
 * @property {(table: Table, choices: Choices, gaze: Gaze, open?: Part) => Child} picture
 * @property {string} intro
 * @property {boolean} [byTabs] whether a tab of the sheet opens its form too
 * @property {(editor: Editor) => Child} actions
 */
/**
 * @typedef {object} Keeping
 * @property {string} title
 * @property {Table} table
 * @property {Checked} checked
 * @property {(table: Table) => Promise<Checked>} write
 * @property {(error: Refusal, editor: Editor) => Promise<unknown>} onConflict
 * @property {(editor: Editor) => Child} [tools]
 */

const nameOf = (/** @type {Part} */ part) => part.spot ?? part.title;
/** @param {Part} part @param {Fault} fault */
const isAbout = ({ paths = [], exactly }, { where }) => paths.some((path) => (exactly ? where === path : liesIn(where, path)));

export class Editor {
  /** @type {Table[]} */
  history = [];
  /** @type {Table[]} */
  future = [];
  /** @type {Local} */
  local = {};
  saving = Promise.resolve();

  /** @param {Page} page @param {Subject} subject @param {Keeping} keeping */
  constructor(page, subject, keeping) {
    this.page = page;
    this.subject = subject;
    this.keeping = keeping;
    this.table = keeping.table;
    this.saved = keeping.table;
    this.checked = keeping.checked;
    this.root = new Field(() => this.table, (table) => this.change(table), "table");
    page.render = () => this.render();
    page.keys = { u: () => this.travel(this.history, this.future), r: () => this.travel(this.future, this.history), Escape: () => this.close() };
    const warn = (/** @type {Event} */ event) => {
      enterTyping();
      if (this.saved !== this.table) event.preventDefault();
    };
    addEventListener("beforeunload", warn);
    page.endings.push(() => removeEventListener("beforeunload", warn));
    this.moveOn();
  }

  /** A file that was edited by hand can be too broken to draw. Its faults say why. @template T @param {() => T} make */
  unlessBroken(make) {
    try {
      return make();
    } catch (error) {
      if (!this.checked.faults.length && this.saved === this.table) throw error;
      return null;
    }
  }

  parts() {
    return this.unlessBroken(() => this.subject.parts(this.root, this.local, (changes) => this.look(changes))) ?? [];
  }

  openPart(parts = this.parts()) {
    return parts.find((part) => part.form && nameOf(part) === this.local.part);
  }

  get isSound() {
    return !this.checked.faults.length && !this.parts().some(({ unset }) => unset);
  }

  /** @param {Local} changes @param {string[]} focus */
  look(changes, ...focus) {
    Object.assign(this.local, changes);
    this.page.draw(...focus);
  }

  /** @param {Part} part */
  choose(part) {
    if (part.form) return this.look({ part: nameOf(part), pane: part.pane ?? this.local.pane }, ".dock .heading .tool");
    this.look({ part: null });
    return (part.act ?? part.show)?.();
  }

  close() {
    const name = CSS.escape(this.local.part ?? "");
    this.look({ part: null }, `[data-step="${name}"]`, `[data-key="part ${name}"]`);
  }

  /** To the first part of the set-up that is not complete. */
  moveOn() {
    const next = this.parts().find(({ complete }) => complete === false);
    this.look({ part: next && nameOf(next) });
  }

  /** @param {Table} table */
  change(table) {
    const before = this.openPart();
    this.future = [];
    this.history.push(this.table);
    this.table = table;
    this.save();
    const open = this.openPart();
    if (before?.complete === false && open?.complete) this.moveOn();
    else if (open?.single) this.close();
  }

  /** @param {Table[]} from @param {Table[]} to */
  travel(from, to) {
    const table = from.pop();
    if (!table) return;
    to.push(this.table);
    this.table = table;
    this.save();
    // Undoing an entry of the set-up goes back to it.
    if (this.parts().some(({ unset }) => unset)) this.moveOn();
  }

  /** Saves go one after another, and one that a newer change has overtaken is left out. */
  save() {
    const { table } = this;
    dismiss();
    this.page.draw();
    this.saving = busy(this.saving.then(async () => {
      if (table !== this.table) return;
      try {
        this.checked = await this.keeping.write(table);
        this.saved = table;
      } catch (error) {
        if (hasStatus(error, CONFLICT)) await this.keeping.onConflict(/** @type {Refusal} */ (error), this).catch(report);
        else report(error, action(null, tr("Save again"), () => this.save()));
      }
      this.page.draw();
    }));
  }

  /** @param {() => unknown} then */
  whenSaved(then) {
    return this.page.act(async () => {
      if (this.saved !== this.table) this.save();
      await this.saving;
      if (this.saved === this.table) await then();
    });
  }

  /** An action for a table that has no faults. @param {string | null} sign @param {string} label @param {() => unknown} act */
  action(sign, label, act, look = "") {
    return action(sign, label, () => this.whenSaved(() => this.isSound && act()), look, this.isSound);
  }

  /** Each by the labels of its field. @param {Part[]} parts @param {Part | undefined} open */
  faultsView(parts, open) {
    /** @param {Part | undefined} part @param {string[]} labels @param {string} words */
    const row = (part, labels, words) => {
      const text = [labels.length > 0 && html("b", `${labels.join(", ")}: `), words];
      return html("li", part && part !== open && (part.form ?? part.show) ? button(text, () => this.choose(part)) : text);
    };
    const unset = open ? [] : parts.filter((part) => part.unset).map((part) => row(part, [part.title], tr("not set yet")));
    const faults = this.checked.faults.flatMap((fault) => {
      const part = parts.find((one) => isAbout(one, fault));
      if (part?.unset || (open && !isAbout(open, fault))) return [];
      const labels = part ? [...new Set([part.title, ...labelsOf(this.unlessBroken(() => part.form?.()), fault.where)])] : [fault.where].filter(Boolean);
      return row(part, labels, part?.say?.(fault) || fault.what);
    });
    return unset.length + faults.length > 0 && html("ul.faults", { "aria-label": tr("What does not fit yet") }, unset, faults);
  }

  render() {
    const { subject, keeping, local } = this;
    const parts = this.parts();
    const open = this.openPart(parts);
    const isFaulty = (/** @type {Part} */ part) => part.unset || this.checked.faults.some((fault) => isAbout(part, fault));
    const marks = noMarks();
    for (const part of parts.filter(isFaulty)) for (const spot of [nameOf(part), ...part.lights ?? []]) marks.lit[spot] = "faulty";
    for (const spot of [open?.spot, open?.chosen]) if (spot) marks.lit[spot] = "selected";
    const spots = parts.flatMap((part) => (part.spot ? { key: part.spot, label: part.title, act: () => this.choose(part) } : []));
    const choices = new Choices([...open?.taps?.() ?? [], ...spots], ({ act }) => act(), { marks });
    const partOn = (/** @type {string} */ pane) => subject.byTabs && parts.find((part) => part.pane === pane)?.title;
    const look = (/** @type {Local} */ changes) => this.look({ part: partOn(changes.pane) || (open?.spot ? null : local.part), ...changes });
    const drawn = this.unlessBroken(() => subject.picture(this.table, choices, { seat: local.seat, pane: local.pane, look }, open));

    const faults = this.faultsView(parts, open);
    const chips = parts.filter(({ spot, listed, form }) => listed || (form && !spot)).map((part) => button(part.title, () => this.choose(part),
      { class: isFaulty(part) ? "option-button faulty" : "option-button", "data-key": `part ${nameOf(part)}` }));
    const steps = parts.filter(({ complete }) => complete !== undefined);
    const progress = open?.complete === false && steps.length > 1 && html("small", tr("{n} of {all}", { n: steps.indexOf(open) + 1, all: steps.length }));
    // Faults come and go while a form is filled in, so they lie outside it, where they move nothing.
    const dock = open
      ? [html("div.heading", html("h2", open.title), progress, tool("check", tr("Close this part"), () => this.close())),
        html("div.form", { key: local.part }, open.form?.()), faults]
      : [html("div.form", html("div.options", chips), faults || html("p.note", this.checked.waits ?? subject.intro)), html("div.row.actions", subject.actions(this))];
    return [
      topBar(keeping.title, "#", tool("undo", trc("button", "Undo"), this.page.keys.u, this.history.length > 0),
        tool("redo", tr("Redo"), this.page.keys.r, this.future.length > 0), keeping.tools?.(this)),
      html("div.table.editing", html("div.stage", drawn ?? html("div.picture"), html("div.dock", { class: (!open || open.small) && "small" }, dock))),
    ];
  }
}

/**
 * A position or an edition in a file of its own. If the file has changed meanwhile, a copy is saved.
 * @param {Page} page @param {string} folder @param {string} name @param {(opened: any) => Subject} subjectOf
 */
export async function fileEditor(page, folder, name, subjectOf) {
  const opened = await ask("draft/open", { folder, name });
  let { revision } = opened;
  return new Editor(page, subjectOf(opened), {
    title: name, table: opened.table, checked: opened,
    async write(table) {
      const saved = await ask("draft/save", { folder, name, revision, table });
      revision = saved.revision;
      return saved;
    },
    async onConflict(error, editor) {
      const copy = await ask("draft/copy", { folder, name, table: editor.table });
      history.replaceState(null, "", address(SCREEN_OF[folder], copy.name));
      reopen();
      report(new Refusal([error.message, tr("Yours is saved as {name}.", { name: copy.name })].join(" ")));
    },
    tools: (editor) => tool("menu", tr("More"), () => dialog(name, (close) => html("div.menu", exportLink(folder, name),
      action("edit", tr("Rename"), () => {
        close();
        editor.whenSaved(() => renaming(folder, name, (renamed) => go(SCREEN_OF[folder], renamed)));
      })))),
  });
}
