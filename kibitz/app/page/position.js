// Setting up a position, or correcting a game's; and what can be done with it.
/** @import { Editor as AnyEditor, Part, Subject } from "./editor.js" */
/** @import { Field } from "./forms.js" */
/** @import { Page } from "./screen.js" */
/** @import { InGame } from "./touria_position.js" */
/** @import { GameView, Table } from "./types.js" */
import { tr, trc } from "../../puzzles/web/view/language.js";
import { Editor, fileEditor } from "./editor.js";
import { textBox } from "./forms.js";
import { picture } from "./pictures.js";
import { rajasParts, roadsParts } from "./rajas_position.js";
import { action, go, reopen, report } from "./screen.js";
import { ask, Refusal } from "./server.js";
import { dealFuture, touriaParts } from "./touria_position.js";

/** @param {Table} edition @param {string} kind @param {InGame | null} game @returns {Omit<Subject, "actions">} */
const positionSubject = (edition, kind, game) => ({
  parts(root, local, look) {
    const parts = kind === "rajas-roads" ? roadsParts(root, look)
      : kind.startsWith("touria") ? touriaParts(edition, root, look, game) : rajasParts(edition, root, local, look, !game);
    return root.value.record?.notes ? [...parts, notePart(root)] : parts;
  },
  intro: ["rajas", "rajas-combo"].includes(kind) ? tr("Tap the last marked box of each row. Tap a circled box again once it is sold or spent.")
    : tr("Tap anything in the picture to change it."),
  picture: (table, choices, gaze) => picture({ edition, table }, choices, { ...gaze, entering: true }),
});

/** @param {Field} root @returns {Part} */
const notePart = (root) => ({ title: tr("Note"), paths: ["record"], form: () => textBox(root.at("record", "notes", "0"), tr("Note"), { bare: true }) });

/** @param {AnyEditor} editor @param {string} name */
function positionActions(editor, name) {
  const { table, checked } = editor;
  // A race starts with no luck listed, since that would contradict most changes to the board.
  const undealt = table.game === "touria-race" && Object.values(table.future ?? {}).every((list) => !Object.keys(list).length);
  async function answer() {
    if (undealt) await dealFuture(editor.root).then(() => editor.saving);
    go("answer", name);
  }
  const follow = async () => go("game", (await ask("game/new", { title: name, game: table.game, seats: [], follow: true, position: name })).name);
  const label = undealt ? tr("Deal the luck and solve") : table.players?.length > 1 ? tr("Best move") : tr("Solve");
  return [
    !checked.waits && editor.action("hint", label, answer, "primary"),
    table.players && [editor.action(null, tr("Follow"), follow), editor.action(null, trc("button", "Play"), () => go("new", table.game, "play", "position", name))],
  ];
}

/** @param {Page} page @param {string} name */
export const positionScreen = (page, name) => fileEditor(page, "positions", name, ({ edition, table }) =>
  ({ ...positionSubject(edition, String(table.game), null), actions: (editor) => positionActions(editor, name) }));

/** Correcting a game's position in place. Before the first move, it sets the game up. @param {Page} page @param {GameView} view */
export async function correcting(page, { name, length, unseen, scene }) {
  const opened = await ask("game/pencil", { name });
  let { revision } = opened;
  const { game } = scene.table;

  /** @param {AnyEditor} editor */
  function actions(editor) {
    const done = () => ask("game/correct", { name, revision, table: editor.table }).then(reopen);
    const deal = async () => editor.root.set({ ...editor.table, ...await ask("game/deal", { name }) });
    const cancel = () => editor.saving.then(() => ask("game/cancel", { name })).then(reopen);
    return [editor.action("check", trc("button", "Done"), done, "primary"),
      !length && game === "touria" && action("dice", tr("Deal at random"), () => page.act(deal)),
      !unseen && action("close", trc("button", "Cancel"), () => page.act(cancel))];
  }

  const subject = positionSubject(scene.edition, game, { name, started: length > 0, dealt: unseen ? scene.table : null });
  return new Editor(page, { ...subject, actions }, {
    title: unseen ? tr("Match your table") : tr("Correct the position"), table: opened.table, checked: opened,
    async write(table) {
      const saved = await ask("game/draft", { name, revision, table });
      revision = saved.revision;
      return saved;
    },
    async onConflict(error) {
      reopen();
      report(new Refusal([error.message, tr("Your correction was for the position before that, and has not been made.")].join(" ")));
    },
  });
}
