// The socket on which the server says that one of this player's games has changed.
// It fires "game-changed" on the document, with no detail when anything at all may have been missed.

import { ReconnectingSocket } from "./socket.js";
import { showTrouble } from "./trouble.js";

const ASK_EVERY_MS = 2000;

const changed = (detail) => document.dispatchEvent(new CustomEvent("game-changed", { detail }));
const catchUp = () => document.hidden || changed();
const following = document.querySelector("[data-follow]");
let wasOpen = false;

const socket = new ReconnectingSocket(following?.dataset.changes ?? "/ws/nudges/", {
  longestWaitMs: 10_000,
  echo: {},
  reopenOnWake: true,
  probe: document.getElementById("player")?.dataset.waitingUrl ?? location.pathname,
  onOpen() {
    wasOpen = true;
    showTrouble(socket, null);
    changed();
  },
  onMessage: (change) => change.game && changed(change),
  // Any other trouble is told by the requests that catch up.
  onDown(reason) {
    showTrouble(socket, following && reason === "refused" && reason);
    if (wasOpen) catchUp();
    wasOpen = false;
  },
});

socket.open();
setInterval(() => socket.isOpen || catchUp(), ASK_EVERY_MS);
document.addEventListener("visibilitychange", catchUp);
