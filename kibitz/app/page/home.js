// The first screen: the two games, and the user's files.
const GAMES = {
  touria: { title: "Touria", signs: ["dragon", "castle", "fairy"], players: [1, 4], about: tr("Gather hearts and gold, and find the royal couple.") },
  rajas: { title: "The Dice Charmers", signs: ["building-temple", "elephant", "maharani"], players: [2, 5], about: tr("Draft the dice, until your fame meets your money.") },
};
const SCREEN_OF = { games: "game", positions: "position", editions: "edition" };
const gameOf = (kind) => (kind?.startsWith("touria") ? "touria" : "rajas");
const today = () => new Date().toLocaleDateString("sv");
const exportLink = (folder, name) => html("a.action", { href: `/files/${folder}/${encodeURIComponent(name)}`, download: "" },
  icon("download", null), tr("Export the file"));

function renaming(folder, name, then) {
  const input = html("input", { value: name, maxlength: 60, autofocus: "" });
  dialog(tr("Rename"), (close) => html("form.form", { submit: (event) => {
    event.preventDefault();
    close();
    ask("file/rename", { folder, name, title: input.value }).then((made) => then(made.name), report);
  } }, html("label.line", tr("Name"), input), html("button.action.primary", tr("Rename"))));
}

async function homeScreen(page) {
  let files = await ask("home");
  const refresh = () => ask("home").then((found) => { files = found; page.draw(); }, report);
  page.onReturn = refresh;

  const card = ([game, { title, signs, about }]) => html(`section.game-card.${game}`,
    html("div.banner", signs.map((name) => icon(name, null))), html("h2", title), html("p", about),
    html("div.menu", [
      ["play", "robot", tr("Play the engine")], ["follow", "eye", tr("Follow a real game")],
      ["position", "edit", tr("Set up a position")], ["edition", "book", tr("Enter your own box")],
    ].map(([mode, sign, label], at) => html(`a.action${at ? "" : ".primary"}`, { href: address("new", game, mode) }, icon(sign, null), label))));

  const more = (folder, { name, revision }) => dialog(name, (close) => html("div.menu",
    folder === "games" && html("a.action", { href: address("review", name) }, icon("chart", null), tr("Review the game")),
    exportLink(folder, name),
    action("edit", tr("Rename"), () => { close(); renaming(folder, name, refresh); }),
    action("trash", tr("Move to the trash folder"), () => { close(); ask("file/delete", { folder, name, revision }).catch(report).then(refresh); })));

  const list = (folder, title) => files[folder].length > 0 && html("section.files", html("h2", title), html("ul", files[folder].map((file) =>
    html("li", html("a", { href: address(SCREEN_OF[folder], file.name) }, icon(GAMES[gameOf(file.game)].signs[1], null), html("b", file.name),
      html("small", new Date(1000 * file.changed).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" }))),
    tool("menu", tr("More for {name}", { name: file.name }), () => more(folder, file), true, { "data-key": `${folder} ${file.name}` })))));

  // It is never drawn anew, since the browser's file dialog may be open meanwhile.
  const picker = html("input", { type: "file", hidden: "", change: async () => {
    const [file] = picker.files;
    if (!file) return;
    const bytes = new Uint8Array(await file.slice(0, 1_400_000).arrayBuffer());
    picker.value = "";
    const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    ask("file/import", { name: file.name, content }).then((made) => go(SCREEN_OF[made.folder], made.name), report);
  } });

  const speak = (lang, label) => button(label, () => {
    document.cookie = `kibitz-lang=${lang}; path=/; max-age=31536000; samesite=lax`;
    location.reload();
  }, { lang, "aria-pressed": String(lang === document.documentElement.lang) });

  page.render = () => [
    html("header.bar", html("h1.brand", icon("fame", null), "Kibitz"), html("div.languages", speak("en", "English"), speak("de", "Deutsch"))),
    html("div.sheet-of-paper", readiness, list("games", tr("Your games")), html("div.game-cards", Object.entries(GAMES).map(card)),
      list("positions", tr("Your positions")), list("editions", tr("Your boxes")),
      html("div.row", action("upload", tr("Import a file"), () => picker.click()), picker),
      files.phone && html("section.panel.phone", html("img", { src: files.phone.code, alt: tr("The address as a QR code") }),
        html("p", tr("Scan this with a phone on the same network:"), " ", html("code", files.phone.address))),
      html("p.note", tr("Every step is saved in {folder}.", { folder: files.folder }), " ",
        tr("The boards that come with Kibitz are its own design; enter your box to play the printed ones."))),
  ];
}
