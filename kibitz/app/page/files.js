// What can be done with any of the user's files.
import { html } from "../../puzzles/web/view/dom.js";
import { tr } from "../../puzzles/web/view/language.js";
import { busy, dialog, link } from "./screen.js";
import { ask, Refusal } from "./server.js";

/** The screen that opens each folder's files. @type {Record<string, string>} */
export const SCREEN_OF = { games: "game", positions: "position", editions: "edition" };

/** @param {string} folder @param {string} name */
export const exportLink = (folder, name) =>
  link("download", tr("Export the file"), `/files/${folder}/${encodeURIComponent(name)}`).with({ download: true });

/** A name that is refused stays in its field. @param {string} folder @param {string} name @param {(name: string) => unknown} then */
export function renaming(folder, name, then) {
  let [title, problem] = [name, ""];
  dialog(tr("Rename"), (close, draw) => {
    /** @param {Event} event */
    async function submit(event) {
      event.preventDefault();
      try {
        const made = await busy(ask("file/rename", { folder, name, title }));
        close();
        then(made.name);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        problem = error.message;
        draw();
      }
    }
    const input = (/** @type {{ target: HTMLInputElement }} */ { target }) => { title = target.value; };
    return html("form.form", { submit }, html("label.line", tr("Name"), html("input", { value: title, maxlength: 60, autofocus: true, input })),
      problem && html("p.faults", { role: "alert" }, problem), html("button.action.primary", tr("Rename")));
  });
}
