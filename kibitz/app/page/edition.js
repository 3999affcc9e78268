// Entering your own box, and training the engine on it.
/** @import { Editor } from "./editor.js" */
/** @import { Page } from "./screen.js" */
import { html } from "../../puzzles/web/view/dom.js";
import { tr, trc, trn } from "../../puzzles/web/view/language.js";
import { fileEditor } from "./editor.js";
import { Field, toggle } from "./forms.js";
import { gameOf } from "./names.js";
import { rajasEditionParts, rajasEditionPicture } from "./rajas_edition.js";
import { action, dialog, go, report, waitingFor } from "./screen.js";
import { ask, Refusal, Search } from "./server.js";
import { touriaEditionParts, touriaEditionPicture } from "./touria_edition.js";

const MINUTES = [3, 10, 60];

class Training {
  /** @type {Search<{ games: number, improved: boolean }> | null} */
  search = null;

  /** @param {Page} page @param {string} name @param {object | null} running */
  constructor(page, name, running) {
    this.page = page;
    this.name = name;
    if (running) this.watch(running);
    page.endings.push(() => this.search?.leave());
  }

  /** It is not started again by itself, as it takes long. @param {object} started */
  watch(started) {
    const ended = () => Promise.reject(new Refusal(tr("The app was restarted, so the training has ended.")));
    this.search = new Search(ended, () => this.page.draw(), started);
    this.search.done.catch(report);
    this.page.draw();
  }

  /** @param {string} game */
  ask(game) {
    let solo = false;
    const start = async (/** @type {number} */ minutes) => this.watch(await ask("edition/train", { name: this.name, seconds: 60 * minutes, solo }));
    dialog(tr("Train the engine"), (close) => [
      html("p", tr("The engine can play any box at once. Training on yours makes it stronger, and surer of its figures. It goes on while you play, and any change to the box needs new training.")),
      game === "touria" && toggle(new Field(() => solo, (wanted) => { solo = wanted; }, "solo"), tr("For the solo game, not the table")),
      html("div.row", MINUTES.map((n, at) => action(null, trn("{n} minute", "{n} minutes", n), () => {
        close();
        this.page.act(() => start(n));
      }, at === 1 ? "primary" : "")))]);
  }

  /** @param {Editor} editor @param {string} game */
  view(editor, game) {
    const { search } = this;
    if (search && search.state !== "done") {
      const stop = () => ask("search/cancel", { search: search.started?.search }).catch(report);
      return [waitingFor(search, tr("Training, for {seconds} seconds so far", { seconds: Math.round(search.seconds) })), action("close", tr("Stop"), stop)];
    }
    const result = search?.result;
    return [result && html("p.note.trained", { role: "status" },
      result.improved ? tr("It played {games} games, and got stronger.", result) : tr("It played {games} games, too few to get stronger.", result)),
    editor.action("robot", tr("Train"), () => this.ask(game))];
  }
}

/** @param {Page} page @param {string} name */
export const editionScreen = (page, name) => fileEditor(page, "editions", name, (opened) => {
  const game = gameOf(opened.table.game);
  const training = new Training(page, name, opened.training);
  const use = (/** @type {string} */ mode) => () => go("new", game, mode, "edition", name);
  return {
    parts: game === "touria" ? touriaEditionParts : rajasEditionParts,
    picture: game === "touria" ? touriaEditionPicture : rajasEditionPicture,
    byTabs: game === "rajas",
    intro: tr("Go through the parts, and make each match your box."),
    actions: (editor) => [training.view(editor, game), editor.action(null, tr("Follow"), use("follow")), editor.action(null, trc("button", "Play"), use("play"), "primary")],
  };
});
