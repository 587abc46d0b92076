// A live table's page: frames from the room go to the board, and presses go back.

import { Board, cardShown, held, loadDeck } from "./board.js";
import { Commentary } from "./commentary.js";
import { listen, Stopwatch } from "./controls.js";
import { Curtain } from "./curtain.js";
import { PhotoFinish } from "./finish.js";
import { RoomSocket } from "./socket.js";
import { Sound } from "../sound.js";

const PHOTO_MS = 3500;
const HEADLINE_MS = 1800;
const LAST_RACE_MS = 1800;

const root = document.querySelector(".live");
const page = JSON.parse(document.getElementById("live-page").textContent);
const { me } = page;
const prompt = root.querySelector(".live-prompt");
const flipButton = root.querySelector(".live-flip");
const board = new Board(root, page.cards);
const photo = new PhotoFinish(root.querySelector(".live-finish"));
const sound = new Sound(document.querySelector(".mute"), document.querySelector(".speak"));
const commentary = new Commentary(root, sound, page);
const curtain = new Curtain(root, sound, commentary, me);
const stopwatch = new Stopwatch();
const socket = new RoomSocket(page.socket, { onFrame, onDown });

let { scene } = page;
let version = null;
let pausing = false;
let headline = "";
let headlineTimer, photoTimer;

const isOver = () => scene.places.length > 0;
const isPlaying = () => !scene.out.includes(me) && !scene.resigned.includes(me);
const mayFlip = () => scene.turn === me && isPlaying() && !page.autoFlip && !scene.owing.length && held(scene, me) > 0;

function whatNext() {
  if (curtain.phase !== "playing" || isOver()) return "";
  if (scene.owing.includes(me)) return commentary.say("choose");
  if (headline) return headline;
  if (pausing) return commentary.say("pausing");
  if (scene.owing.length) return commentary.say("choosing", { seat: scene.owing[0] });
  if (!isPlaying()) return commentary.say("watching");
  if (!held(scene, me)) return commentary.say("last_chance");
  if (page.autoFlip) return commentary.say("watch");
  return commentary.say(scene.turn === me ? "your_flip" : "their_flip", { seat: scene.turn });
}

function draw() {
  board.draw(scene, { covered: curtain.phase !== "playing" && !isOver() });
  prompt.textContent = whatNext();
  flipButton.setAttribute("aria-disabled", !mayFlip());
  root.classList.toggle("choosing", scene.owing.includes(me));
  root.classList.toggle("watching", !isPlaying());
}

function finish() {
  curtain.finish(scene, (seat) => held(scene, seat));
  draw();
}

function onFrame(frame) {
  if (frame.t === "table") {
    ({ scene, v: version } = frame);
    stopwatch.stop();
    if (isOver()) finish();
  } else if (frame.t === "room") {
    pausing = frame.by !== null;
    curtain.update(frame);
    if (frame.phase !== "playing") stopwatch.stop();
  } else if (frame.t === "move") {
    if (version === null) return;
    if (frame.v !== version + 1) {
      version = null;
      return socket.send("sync");
    }
    version = frame.v;
    onMove(frame);
  }
  draw();
  if (frame.flip) stopwatch.start(frame.flip);
}

function onMove(frame) {
  const { do: action, set, news, moved = [] } = frame;
  scene = { ...scene, ...set };
  const card = cardShown(scene, frame);
  // A racing card appears at once: any motion would blur the start.
  if (card) commentary.card(card, action.seat);
  else board.fly(moved);
  const told = commentary.move(frame, card);
  if (told) setHeadline(told);

  if (action.type === "flip") {
    flipButton.classList.remove("asked");
    if (!told) setHeadline("");
    if (mayFlip()) sound.play("turn");
  } else if (action.type === "race") {
    const first = news[0].seats ?? [news[0].seat];
    photo.show(action.times, first);
    for (const seat of first) board.react(seat, "glad");
    clearTimeout(photoTimer);
    photoTimer = setTimeout(() => photo.hide(), PHOTO_MS);
  } else if (action.type === "also_ran") {
    photo.add(action.seat, action.ms);
  } else if (action.type === "mistake") {
    board.react(action.seat, "sorry");
    if (action.seat === me && scene.owing.includes(me)) commentary.tell(commentary.say("choose_by_key"));
  }
  if (isOver()) setTimeout(finish, LAST_RACE_MS);
}

function setHeadline(text) {
  headline = text;
  clearTimeout(headlineTimer);
  if (!text) return;
  headlineTimer = setTimeout(() => {
    headline = "";
    draw();
  }, HEADLINE_MS);
}

function onDown(reason) {
  stopwatch.stop();
  flipButton.classList.remove("asked");
  if (reason === "gone") location.reload();
  else if (!isOver()) curtain.show(reason);
  draw();
}

listen(root, {
  call(event) {
    if (!isPlaying()) return;
    const call = stopwatch.press(event);
    if (call) socket.send("call", call);
    sound.play("slap");
    root.querySelector(".live-hand").animate({ scale: [0.8, 1] }, 150);
  },
  flip() {
    if (!mayFlip() || curtain.phase !== "playing") return;
    flipButton.classList.add("asked");
    socket.send("flip");
  },
  send: (type, fields) => (type === "return" ? socket.open() : socket.send(type, fields)),
});

await loadDeck(page.deck);
if (isOver()) finish();
else if (page.open) socket.open();
else curtain.show("closed");
draw();
