// A WebSocket that reconnects by itself and can say why it is down. It never keeps a message for later.

import { attempt } from "./request.js";

const FIRST_WAIT_MS = 250;
const CONNECT_MS = 8000;
const SILENCE_MS = 9500; // A live room pings every eight seconds.
const ECHO_MS = 2500;
const FAILURES_BEFORE_ASKING = 2;

/** What stands between this browser and a page: "offline", "logged-out", "gone", or null for nothing. */
async function diagnose(url) {
  const { response, trouble } = await attempt(url, { cache: "no-store" }, CONNECT_MS);
  if (trouble === "logged-out") return trouble;
  if (trouble || response.status >= 500 || response.status === 429) return "offline";
  return response.ok && !response.redirected ? null : "gone";
}

export class ReconnectingSocket {
  #url;
  #options;
  #socket = null;
  #timer = null;
  #wanted = false;
  #owesEcho = false;
  #failures = 0;
  #reason = "offline";
  #asking = false;
  #reachedAt = null; // the count of failures when the server last answered a plain request

  /**
   * `onMessage` gets each message, parsed. `onOpen` is optional. `onDown` is told why, again after each failed try:
   * "offline", "refused" (pages load, but sockets do not), "logged-out" or "gone" (the page is no longer this
   * person's to see), while it keeps trying; or the name that `finalCodes` gives to a close code, when it has stopped.
   *
   * After a silence, and whenever the device wakes, it sends `echo`, and is dead unless a message
   * comes that `isEcho` accepts. With `reopenOnWake` it does not ask on waking, but connects afresh.
   * `probe` is the address that is asked why, by default the page's own.
   */
  constructor(path, options) {
    this.#url = new URL(path, location.href.replace(/^http/, "ws"));
    this.#options = { finalCodes: {}, isEcho: () => true, longestWaitMs: 2000, probe: location.pathname, ...options };
    addEventListener("offline", () => this.#wanted && this.#lost());
    addEventListener("online", () => this.#wake());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#wake());
    document.addEventListener("visibilitychange", () => document.hidden || this.#wake());
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  open() {
    this.close();
    this.#wanted = true;
    this.#socket = new WebSocket(this.#url);
    this.#socket.onclose = ({ code }) => this.#lost(code);
    this.#socket.onopen = () => {
      this.#reason = "offline";
      this.#reachedAt = null;
      this.#listen();
      this.#options.onOpen?.();
    };
    this.#socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#failures = 0;
      if (!this.#owesEcho || this.#options.isEcho(message)) this.#listen();
      this.#options.onMessage(message);
    };
    this.#after(CONNECT_MS, () => this.#lost());
  }

  close() {
    this.#wanted = false;
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  send(message) {
    if (this.isOpen) this.#socket.send(JSON.stringify(message));
  }

  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  #listen() {
    this.#owesEcho = false;
    this.#after(SILENCE_MS, () => this.#askForEcho());
  }

  #askForEcho() {
    this.#owesEcho = true;
    this.send(this.#options.echo);
    this.#after(ECHO_MS, () => this.#lost());
  }

  // A connection that dies while the device sleeps never says so, and what came before it died may still be waiting.
  #wake() {
    if (this.isOpen && !this.#options.reopenOnWake) this.#askForEcho();
    else if (this.#wanted) this.open();
  }

  #lost(code) {
    const { finalCodes, longestWaitMs, onDown } = this.#options;
    this.close();
    if (code in finalCodes) return onDown(finalCodes[code]);
    this.#wanted = true;
    const wait = Math.min(longestWaitMs, FIRST_WAIT_MS * 2 ** this.#failures++);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.open());
    if (this.#failures >= FAILURES_BEFORE_ASKING) this.#askWhy();
    onDown(this.#reason);
  }

  /** Browsers hide why a socket failed, but a plain request can tell. */
  async #askWhy() {
    if (this.#asking) return;
    this.#asking = true;
    const failures = this.#failures;
    const trouble = await diagnose(this.#options.probe);
    this.#asking = false;
    if (this.isOpen || !this.#wanted) return;
    // A server that has only just come back also answers. It is a refusal if the next try fails as well.
    const refused = this.#reachedAt !== null && failures > this.#reachedAt;
    this.#reachedAt = trouble ? null : this.#failures;
    const reason = trouble ?? (refused ? "refused" : "offline");
    if (reason !== this.#reason) this.#options.onDown((this.#reason = reason));
  }
}
