// The first screen: the two games, and the user's files.
/** @import { Page } from "./screen.js" */
import { button, html } from "../../puzzles/web/view/dom.js";
import { icon } from "../../puzzles/web/view/icons.js";
import { tr } from "../../puzzles/web/view/language.js";
import { exportLink, renaming, SCREEN_OF } from "./files.js";
import { gameOf, GAMES, MODES } from "./names.js";
import { action, address, dialog, go, link, readiness, report, tool } from "./screen.js";
import { ask } from "./server.js";

/** @typedef {{ name: string, game: string | null, changed: number, revision: string }} Listed */

const MOST_BYTES = 1_400_000; // more than any file may have, so that the server says so

/** @param {string} game */
function card(game) {
  const { title, signs, about } = GAMES[game];
  return html(`section.game-card.${game}`, html("div.banner", signs.map((name) => icon(name, null))), html("h2", title), html("p", about),
    html("div.menu", Object.entries(MODES).map(([mode, [sign, label]], at) => link(sign, label, address("new", game, mode), at ? "" : "primary"))));
}

/** @param {string} lang @param {string} label */
const speak = (lang, label) => button(label, () => {
  document.cookie = `kibitz-lang=${lang}; path=/; max-age=31536000; samesite=lax`;
  location.reload();
}, { lang, "aria-pressed": lang === document.documentElement.lang });

/** @param {HTMLInputElement} picker */
async function bring(picker) {
  const file = picker.files?.[0];
  if (!file) return;
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  picker.value = "";
  const made = await ask("file/import", { name: file.name, content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) });
  go(SCREEN_OF[made.folder], made.name);
}

/** @param {Page} page */
export async function homeScreen(page) {
  let files = await ask("home");
  async function refresh() {
    files = await ask("home");
    page.draw();
  }
  page.onReturn = () => refresh().catch(report);

  /** @param {string} folder @param {Listed} file */
  const more = (folder, { name, revision }) => dialog(name, (close) => html("div.menu",
    folder === "games" && link("chart", tr("Review the game"), address("review", name)),
    exportLink(folder, name),
    action("edit", tr("Rename"), () => {
      close();
      renaming(folder, name, () => page.act(refresh));
    }),
    action("trash", tr("Move to the trash folder"), () => {
      close();
      page.act(() => ask("file/delete", { folder, name, revision }).finally(refresh));
    })));

  /** @param {string} folder @param {Listed} file */
  const row = (folder, file) => html("li", { key: file.name },
    html("a", { href: address(SCREEN_OF[folder], file.name) }, icon(GAMES[gameOf(file.game)].signs[1], null), html("b", file.name),
      html("small", new Date(1000 * file.changed).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" }))),
    tool("menu", tr("More for {name}", { name: file.name }), () => more(folder, file)));
  /** @param {string} folder @param {string} title */
  const list = (folder, title) => files[folder].length > 0
    && html("section.files", { key: folder }, html("h2", title), html("ul", files[folder].map((/** @type {Listed} */ file) => row(folder, file))));

  page.render = () => [
    html("header.bar", html("h1.brand", icon("fame", null), "Kibitz"), html("div.languages", speak("en", "English"), speak("de", "Deutsch"))),
    html("div.sheet-of-paper", readiness(), list("games", tr("Your games")),
      files.games.length > 0 && html("div.row", link("chart", tr("Practise my mistakes"), address("mistakes", "all"))),
      html("div.game-cards", Object.keys(GAMES).map(card)),
      list("positions", tr("Your positions")), list("editions", tr("Your boxes")),
      html("div.row", action("upload", tr("Import a file"), () => document.getElementById("picker")?.click()),
        html("input", { id: "picker", type: "file", hidden: true, change: ({ target }) => page.act(() => bring(target)) })),
      files.phone && html("section.panel.phone", html("img", { src: files.phone.code, alt: tr("The address as a QR code") }),
        html("p", tr("Scan this with a phone on the same network:"), " ", html("code", files.phone.address))),
      html("p.note", tr("Every step is saved in {folder}.", { folder: files.folder }), " ",
        tr("The boards that come with Kibitz are its own design; enter your box to play the printed ones."))),
  ];
}
