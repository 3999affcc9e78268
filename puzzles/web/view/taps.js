// Taps and keys, on any screen.

const DOUBLE_TAP = { milliseconds: 350, pixels: 24 };

/**
 * From now on a double tap acts once: its second tap would land on whatever the first has put there.
 * A control with `data-repeats`, such as a counter's plus, takes every tap.
 */
export function ignoreSecondTaps() {
  /** @type {MouseEvent | null} */
  let first = null;

  /** @param {MouseEvent} event */
  function isSecond({ timeStamp, clientX, clientY, target }) {
    if (!(first?.target instanceof Element && target instanceof Element)) return false;
    const isPassedOn = timeStamp === first.timeStamp; // by a label, to its field
    const repeats = target.closest("[data-repeats]")?.contains(first.target);
    const isNear = Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_TAP.pixels;
    return isNear && timeStamp - first.timeStamp < DOUBLE_TAP.milliseconds && !isPassedOn && !repeats;
  }

  /** @param {MouseEvent} event */
  function judge(event) {
    if (!event.detail) return; // a key, or a script
    if (isSecond(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else first = event;
  }
  addEventListener("click", judge, true);
}

/** @type {Record<string, number | undefined>} */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** 1 for an arrow key that leads on, and -1 for one that leads back. @param {KeyboardEvent} event */
export const arrowOf = (event) => ARROWS[event.key];

/**
 * The arrow keys go round the choices within an element. It tells whether the key was one of them.
 * @param {Element} within @param {KeyboardEvent} event
 */
export function moveFocus(within, event) {
  const way = arrowOf(event);
  const found = within.querySelectorAll(within.querySelector(".shape") ? "button.shape" : "button.choice");
  const all = [...found].filter((one) => one instanceof HTMLElement).filter((one) => one.offsetParent);
  if (!way || !all.length) return false;
  const at = all.indexOf(/** @type {HTMLElement} */ (event.target));
  all.at((Math.max(at, way > 0 ? -1 : 0) + way) % all.length)?.focus();
  return true;
}
