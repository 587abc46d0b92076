// The socket to a room. It reconnects by itself, and never keeps a message for later.

const SILENCE_MS = 12_000; // The server pings every eight seconds.
const LONGEST_WAIT_MS = 2000;
const FAILURES_BEFORE_ASKING = 5;
const FINAL = { 4000: "over", 4002: "elsewhere", 4003: "asleep", 4004: "gone" };

export class RoomSocket {
  #socket = null;
  #timer = null;
  #failures = 0;
  #wanted = true;

  /** `onDown` is told why: "offline" while it keeps trying, or a reason in FINAL. */
  constructor(path, { onFrame, onDown }) {
    this.url = new URL(path, location.href.replace(/^http/, "ws"));
    this.onFrame = onFrame;
    this.onDown = onDown;
    addEventListener("offline", () => this.#wanted && this.#lost());
    addEventListener("online", () => this.#wanted && this.open());
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.#wanted && !this.#socket) this.open();
    });
  }

  open() {
    this.#drop();
    this.#wanted = true;
    this.#socket = new WebSocket(this.url);
    this.#socket.onclose = ({ code }) => this.#lost(code);
    this.#socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      this.#failures = 0;
      this.#watch();
      if (frame.t === "ping") this.send("pong", { n: frame.n });
      else this.onFrame(frame);
    };
    this.#watch();
  }

  send(type, fields) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify({ t: type, ...fields }));
  }

  #watch() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE_MS);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lost(code) {
    this.#drop();
    this.#wanted = !(code in FINAL);
    this.onDown(FINAL[code] ?? "offline");
    if (!this.#wanted) return;
    if (++this.#failures % FAILURES_BEFORE_ASKING === 0) this.#askWhy();
    const wait = Math.min(LONGEST_WAIT_MS, 150 * 2 ** this.#failures);
    this.#timer = setTimeout(() => this.open(), wait * (0.5 + Math.random() / 2));
  }

  /** A refused socket looks just like a dead network, but the page can tell that a login or a seat is gone. */
  async #askWhy() {
    const page = await fetch(location.href, { redirect: "manual" }).catch(() => null);
    if (page && !page.ok && page.status < 500) this.onDown("gone");
  }
}
