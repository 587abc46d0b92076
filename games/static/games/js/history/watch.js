// A watcher's turn-based table keeps itself current. This reads out each new move.

import { region } from "../follow.js";

const announcer = document.getElementById("announcer");
let told = Number(region.firstElementChild.dataset.version);

region.addEventListener("htmx:afterSwap", () => {
  const news = [...region.querySelectorAll("[data-move]")].filter((move) => move.dataset.move > told);
  told = Number(region.firstElementChild.dataset.version);
  if (news.length) announcer.replaceChildren(news.map((move) => move.textContent).join(" "));
});
