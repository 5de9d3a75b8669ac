// A link or a button keeps the focus after a click, and the game would then hear no keys.

function focusGame() {
  if (notice.hidden) canvas.focus({ preventScroll: true });
}

addEventListener("pageshow", (event) => event.persisted && focusGame());
addEventListener("auxclick", focusGame);
// It captures, so as to come before the game's listener.
addEventListener("keydown", ({ target, key, ctrlKey, metaKey, altKey }) => {
  const isItsOwn = ["Tab", "Shift", "Enter"].includes(key) || (key === " " && target.localName === "button");
  const isShortcut = ctrlKey || metaKey || altKey;
  if (["a", "button"].includes(target.localName) && !isItsOwn && !isShortcut) focusGame();
}, true);
