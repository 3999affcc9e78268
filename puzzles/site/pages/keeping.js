// Browsers delete a site's storage to make room, and Safari after a week away. They spare a site
// that has been granted persistent storage, and one on the home screen.
import { Progress } from "./progress.js";
import { redraw } from "./screen.js";

export const keeping = {
  isPersistent: false,
  /** The browser's own dialog, where it offers one. @type {(() => void) | null} */
  install: null,
};

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

let hasAsked = false;

/** Firefox puts the question to the player, so it waits until there is something to lose. */
export async function keepProgress() {
  if (hasAsked || !Progress.solved()) return;
  hasAsked = true;
  keeping.isPersistent = Boolean(await navigator.storage?.persist().catch(() => false));
  redraw();
}

addEventListener("beforeinstallprompt", (event) => {
  keeping.install = () => {
    keeping.install = null;
    /** @type {any} */ (event).prompt();
    redraw();
  };
  redraw();
});
