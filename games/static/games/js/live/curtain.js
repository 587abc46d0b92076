// What the room is doing: the ready check, the countdown, pauses, connections, the clock and the result.

export class Curtain {
  #ticker = null;
  #wakeLock = null;

  constructor(root, sound, commentary, me) {
    Object.assign(this, { root, sound, commentary, me });
    this.clock = document.querySelector(".live-clock");
    document.addEventListener("visibilitychange", () => this.#keepAwake());
  }

  get phase() {
    return this.root.dataset.phase;
  }

  /** Take a "room" frame. */
  update({ phase, by, ready, bars, in: startsIn, left }) {
    const { root } = this;
    for (const element of root.querySelectorAll("[data-seat]")) {
      const seat = Number(element.dataset.seat);
      element.classList.toggle("ready", phase === "gathering" && ready.includes(seat));
      const signal = element.querySelector(".live-signal");
      signal?.setAttribute("data-bars", bars[seat]);
      signal?.setAttribute("aria-label", this.commentary.say(`bars${bars[seat]}`));
    }
    root.querySelector(".live-paused-by").textContent = this.commentary.say(by === null ? "idle" : "paused", { seat: by });
    this.show(phase === "gathering" && ready.includes(this.me) ? "ready" : phase);
    const since = performance.now();
    const tick = () => {
      const gone = performance.now() - since;
      if (phase === "countdown") this.#count(Math.max(1, Math.ceil((startsIn - gone) / 1000)));
      if (left !== undefined) this.#showClock(phase === "playing" ? left - gone : left);
    };
    tick();
    if (phase === "countdown" || left) this.#ticker = setInterval(tick, 100);
  }

  show(phase) {
    clearInterval(this.#ticker);
    if (phase === this.phase) return;
    const { root } = this;
    root.dataset.phase = phase;
    root.querySelector(".live-countdown").textContent = "";
    document.querySelector(".live-pause").disabled = !["playing", "countdown"].includes(phase);
    for (const panel of root.querySelectorAll("[data-when]")) panel.hidden = panel.dataset.when !== phase;
    const panel = root.querySelector(`[data-when="${phase}"]`);
    const heading = panel?.querySelector("h2");
    if (heading) this.commentary.tell(heading.textContent);
    if (phase === "playing") this.sound.play("go");
    // Some headings take the focus, so that one more press of a key does not start a game or a rematch.
    const focus = panel?.querySelector("[tabindex], .button");
    if (!document.activeElement.closest("details[open]")) (focus ?? root).focus({ preventScroll: true });
    this.#keepAwake();
  }

  finish({ places }, held) {
    const list = this.root.querySelector(".live-places");
    const seats = [...places.keys()].sort((one, other) => places[one] - places[other]);
    for (const seat of seats) {
      const row = list.querySelector(`[data-place-of="${seat}"]`);
      row.value = row.querySelector(".live-place").textContent = places[seat];
      row.querySelector("b").textContent = held(seat);
      row.classList.toggle("first", places[seat] === 1);
      list.append(row);
    }
    const winners = seats.filter((seat) => places[seat] === 1);
    const names = winners.map((seat) => this.commentary.names[seat]).join(", ");
    const key = winners.length > 1 ? "shared" : winners[0] === this.me ? "you_won" : "won";
    this.root.querySelector(".live-result").textContent = this.commentary.say(key, { seat: winners[0], names });
    this.root.classList.toggle("won", winners.includes(this.me));
    this.show("over");
    document.querySelector("#menu form[data-confirm]")?.remove(); // There is nothing left to resign from.
    this.sound.play("fanfare");
  }

  #count(number) {
    const counter = this.root.querySelector(".live-countdown");
    if (counter.textContent === String(number)) return;
    counter.textContent = number;
    this.sound.play("tick");
  }

  #showClock(ms) {
    const seconds = Math.max(0, Math.ceil(ms / 1000));
    this.clock.hidden = false;
    this.clock.lastElementChild.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  }

  /** Browsers drop the lock whenever the page is hidden, and may refuse it to save the battery. */
  async #keepAwake() {
    const wanted = !document.hidden && !["over", "closed", "asleep", "elsewhere"].includes(this.phase);
    const before = this.#wakeLock;
    this.#wakeLock = wanted ? navigator.wakeLock?.request("screen").catch(() => null) : null;
    (await before)?.release();
  }
}
