// Turns keys into the player's commands, and shares the keyboard with a notebook or with slides.

const KEYS = {
  " ": "play", ArrowLeft: "back", ArrowRight: "forward", PageUp: "leapBack", PageDown: "leapForward",
  Home: "first", End: "last", d: "doom", r: "recover", p: "previous", n: "next", z: "closeUp",
  "+": "faster", "=": "faster", "-": "slower",
};

function listenToKeys(root, perform) {
  // Space works a control only for someone who came to it by Tab. After a click, it plays.
  let hasClicked = false;
  root.addEventListener("pointerdown", () => (hasClicked = true));
  root.addEventListener("keyup", ({ key }) => (hasClicked &&= key !== "Tab"));
  // While a button has the focus, Jupyter keeps the arrow keys.
  root.addEventListener("click", ({ target }) => {
    if (hasClicked && target.closest("button")) root.focus({ preventScroll: true });
  });

  (isAlone() ? document : root).addEventListener("keydown", (press) => {
    const command = KEYS[press.key] ?? KEYS[press.key.toLowerCase()];
    if (!(command || press.key === "Escape") || press.ctrlKey || press.metaKey || press.altKey) return;
    press.stopPropagation(); // A notebook has its own uses for these keys.
    if (press.key === "Escape") return giveKeysBack(root);
    if (press.key === " " && press.target.matches("button, select")) {
      if (!hasClicked) return;
      root.focus({ preventScroll: true }); // Some browsers work the control when the key comes up.
    }
    press.preventDefault();
    perform(command);
  });
}

// To the notebook's cell, to the slides around the player, or to those around its frame.
function giveKeysBack(root) {
  document.activeElement.blur();
  root.parentElement.closest("[tabindex]")?.focus({ preventScroll: true });
  if (isAlone()) window.parent.focus();
}
