// Which screen the address asks for.
import { html } from "../../puzzles/web/view/dom.js";
import { tr } from "../../puzzles/web/view/language.js";
import { entryOf } from "../../puzzles/web/view/lists.js";
import { answerScreen } from "./answer.js";
import { editionScreen } from "./edition.js";
import { gameScreen } from "./game.js";
import { homeScreen } from "./home.js";
import { mistakesScreen } from "./mistakes.js";
import { GAMES } from "./names.js";
import { newScreen } from "./new_game.js";
import { positionScreen } from "./position.js";
import { reviewScreen } from "./review.js";
import { action, busy, dismiss, Page, reopen, topBar, watchReadiness } from "./screen.js";
import { Refusal } from "./server.js";

/** @type {Record<string, (page: Page, ...parts: string[]) => Promise<unknown>>} */
const SCREENS = {
  new: newScreen, game: gameScreen, review: reviewScreen, position: positionScreen, answer: answerScreen, edition: editionScreen,
  mistakes: mistakesScreen,
};

async function route() {
  const page = new Page();
  const [first, ...rest] = new URLSearchParams(location.hash.slice(1).replaceAll("/", "&")).keys();
  const isKnown = first === "new" ? entryOf(GAMES, rest[0]) : entryOf(SCREENS, first) && rest.length;
  try {
    await (isKnown ? SCREENS[first](page, ...rest) : homeScreen(page));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    page.render = () => [topBar(rest[0] ?? "Kibitz", "#"), html("div.sheet-of-paper",
      html("p.panel.trouble", { role: "alert" }, error.message), html("div.row", action("restart", tr("Try again"), reopen)))];
  }
  page.draw();
  document.title = [["new", "mistakes"].includes(first) ? null : rest[0], "Kibitz"].filter(Boolean).join(" - ");
}

addEventListener("hashchange", () => {
  dismiss();
  scrollTo(0, 0);
  busy(route());
});
// The token has become a cookie, and should not stay in the history.
history.replaceState(null, "", `/${location.hash}`);
reopen();
watchReadiness();
