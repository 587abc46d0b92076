// Puts moves into words and sounds. The words come from the page, in the reader's language.

const LOG_LINES = 20;

export class Commentary {
  constructor(root, sound, { sentences, names, cards, ranks, me }) {
    Object.assign(this, { sound, sentences, names, cards, ranks, me });
    this.racingCard = root.querySelector(".live-card-said");
    this.log = root.querySelector(".live-log");
  }

  say(key, { seat, to, ...values } = {}) {
    const all = { name: this.names[seat], other: this.names[to], ...values };
    return this.sentences[key].replace(/%\((\w+)\)s/g, (_, name) => all[name]);
  }

  /** The card comes first, because a listener is racing too. */
  card(card, seat) {
    this.racingCard.textContent = this.say("card", { card: this.cards[card], seat });
    this.sound.play("flip");
    this.sound.speak(this.ranks[card[0]]);
  }

  /** Tell of a move, the card that it shows aside. Gives the headline, if it has one. */
  move({ do: action, news = [] }, card) {
    const key = action.penalty ?? action.type;
    const own = key !== "flip" && key in this.sentences ? [this.say(key, { ...action, card: this.cards[card] })] : [];
    const lines = [...own, ...news.map((event) => this.say(event.what, event))];
    const times = action.type === "also_ran" ? [[action.seat, action.ms]] : (action.times ?? []);
    this.tell(...lines, ...times.map(([seat, ms]) => this.say("time", { seat, ms })));

    if (action.type === "mistake") this.sound.play("wrong");
    if (action.type === "race") this.sound.play(news[0].seats ? "tie" : news[0].seat === this.me ? "won" : "lost");
    return lines.join(" ");
  }

  tell(...lines) {
    if (!lines.length) return;
    this.log.append(Object.assign(document.createElement("p"), { textContent: lines.join(" ") }));
    if (this.log.children.length > LOG_LINES) this.log.firstElementChild.remove();
  }
}
