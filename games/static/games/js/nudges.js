// The socket on which the server says that one of this player's games has changed.
// It fires "nudge" on the document, with no detail when anything at all may have been missed.

const QUIET_MS = 25_000;
const ECHO_MS = 8_000;
const LONGEST_RETRY_MS = 5_000;

const announce = (detail) => document.dispatchEvent(new CustomEvent("nudge", { detail }));
const offline = document.getElementById("offline");
const path = document.querySelector("[data-nudges]")?.dataset.nudges ?? "/ws/nudges/";
let socket;
let timer;
let failures = 0;

function later(action, delay) {
  clearTimeout(timer);
  timer = setTimeout(action, delay);
}

// A connection that dies while the device sleeps never says so.
function askForEcho() {
  socket.send("");
  later(connect, ECHO_MS);
}

function connect() {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}`);
  later(connect, ECHO_MS);
  socket.onopen = () => {
    failures = 0;
    if (offline) offline.hidden = true;
    later(askForEcho, QUIET_MS);
    announce();
  };
  socket.onmessage = ({ data }) => {
    later(askForEcho, QUIET_MS);
    const nudge = JSON.parse(data);
    if (nudge.game) announce(nudge);
  };
  socket.onclose = () => {
    if (offline) offline.hidden = failures === 0;
    later(connect, Math.min(250 * 2 ** failures++, LONGEST_RETRY_MS) * (0.75 + Math.random() / 2));
  };
}

function wake() {
  if (document.hidden || socket.readyState === WebSocket.CONNECTING) return;
  if (socket.readyState !== WebSocket.OPEN) return connect();
  askForEcho();
  announce();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("pageshow", ({ persisted }) => persisted && wake());
connect();
