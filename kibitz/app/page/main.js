// Which screen the address asks for.
const SCREENS = {
  new: newScreen, game: gameScreen, review: reviewScreen, position: positionScreen, answer: answerScreen, edition: editionScreen,
};

async function route() {
  const page = new Page();
  const [first, ...rest] = [...new URLSearchParams(location.hash.slice(1).replaceAll("/", "&")).keys()];
  const isKnown = first === "new" ? entryOf(GAMES, rest[0]) : entryOf(SCREENS, first) && rest.length;
  try {
    await (isKnown ? SCREENS[first] : homeScreen)(page, ...rest);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    page.render = () => [topBar(rest[0] ?? "Kibitz", "#"), html("div.sheet-of-paper",
      html("p.panel.trouble", { role: "alert" }, error.message), html("div.row", action("restart", tr("Try again"), route)))];
  }
  page.draw();
  document.title = [first === "new" ? null : rest[0], "Kibitz"].filter(Boolean).join(" - ");
}

addEventListener("hashchange", () => {
  dismiss();
  scrollTo(0, 0);
  route();
});
// The token has become a cookie, and should not stay in the history.
history.replaceState(null, "", `/${location.hash}`);
route();
