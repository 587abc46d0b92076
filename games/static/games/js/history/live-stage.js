// Slapjack and Snap in a replay: the page holds the frames that the room sent, so scrubbing needs no server.

import { Board, loadDeck } from "../live/board.js";
import { PhotoFinish } from "../live/finish.js";

const FLIP_MS = 600;
const VERDICT_MS = 1800;

const read = (id) => JSON.parse(document.getElementById(id).textContent);

/** The seats that won or tied a race, from its frame. */
export const firstIn = ({ news: [verdict] }) => verdict.seats ?? [verdict.seat];

export class LiveStage {
  #number = 0;

  constructor(root) {
    const { cards, deck } = read("live-page");
    this.root = root.querySelector(".live");
    this.board = new Board(this.root, cards);
    this.photo = new PhotoFinish(root.querySelector(".live-finish"));
    this.moves = [];
    let scene = {};
    let race = null;
    for (const frame of read("frames")) {
      const action = frame.do;
      scene = { ...scene, ...frame.set };
      if (action.type === "race") race = { times: [...action.times], first: firstIn(frame) };
      else if (action.type === "also_ran") race?.times.push([action.seat, action.ms]);
      else if (action.type === "flip") race = null;
      this.moves[frame.v] = { scene, race, action, moved: frame.moved };
    }
    loadDeck(deck);
  }

  lingers(number) {
    return ["flip", "also_ran"].includes(this.moves[number].action.type) ? FLIP_MS : VERDICT_MS;
  }

  show(number) {
    const { scene, race, moved } = this.moves[number];
    if (moved && number === this.#number + 1) this.board.fly(moved);
    this.root.dataset.shows = this.#number = number;
    this.board.draw(scene);
    if (race) this.photo.show(race.times, race.first);
    else this.photo.hide();
  }
}
