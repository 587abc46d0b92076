// A drawer is a <details>, so that it opens without scripts. This closes it as a menu would close.

const open = () => document.querySelectorAll("details.drawer[open]");

document.addEventListener("click", ({ target }) => {
  for (const drawer of open()) if (target.isConnected && !drawer.contains(target)) drawer.open = false;
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const drawer of open()) {
    drawer.open = false;
    drawer.querySelector("summary").focus();
  }
});
