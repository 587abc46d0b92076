// Touch, mouse and keyboard. A call is timed from the frame that paints the card to the press itself.

const QUICKEST_HUMAN_MS = 100;
const STRAY_TAP_MS = 500;

export class Stopwatch {
  #running = null;
  #frame = 0;

  start(flip) {
    this.stop();
    this.#frame = requestAnimationFrame(() => (this.#running = { flip, paintedAt: performance.now() }));
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#running = null;
  }

  /** The call that a press makes, once for each flip. One that is too quick was meant for the card before. */
  press({ timeStamp }) {
    if (!this.#running) return null;
    const { flip, paintedAt } = this.#running;
    const ms = Math.round(timeStamp - paintedAt);
    if (ms < QUICKEST_HUMAN_MS) return null;
    this.stop();
    return { flip, ms };
  }
}

/** Acts on the way down. A click with no pointer behind it comes from Enter or a screen reader. */
function onPress(button, act) {
  button.addEventListener("pointerdown", (event) => event.button === 0 && act(event));
  button.addEventListener("click", (event) => event.detail === 0 && act(event));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}

export function listen(root, { call, flip, send }) {
  let calledAt = -Infinity;
  const press = (event) => {
    calledAt = event.timeStamp;
    call(event);
  };
  onPress(root.querySelector(".live-call"), press);
  onPress(root.querySelector(".live-flip"), flip);

  document.addEventListener("click", ({ target, detail, timeStamp }) => {
    const { send: type, penalty } = target.closest("[data-send]")?.dataset ?? {};
    // Buttons appear where a hand has just come down, and its second tap is no choice.
    const stray = detail > 0 && root.contains(target) && timeStamp - calledAt < STRAY_TAP_MS;
    if (type && !stray) send(type, { penalty });
  });

  const isForTable = ({ target, ctrlKey, metaKey, altKey }) =>
    !(ctrlKey || metaKey || altKey || target.closest("details[open]"));
  const isCall = (event) => event.key === " " && root.dataset.phase === "playing" && isForTable(event);
  // Without this, the space bar would also click whichever button has the focus.
  document.addEventListener("keyup", (event) => isCall(event) && event.preventDefault());
  document.addEventListener("keydown", (event) => {
    if (isCall(event)) {
      event.preventDefault();
      if (!event.repeat) press(event);
    } else if (!event.repeat && isForTable(event) && event.target.closest(".live, .table-bar")) {
      const keyed = document.querySelectorAll(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
      [...keyed].find((button) => button.offsetWidth)?.click();
    }
  });
}
