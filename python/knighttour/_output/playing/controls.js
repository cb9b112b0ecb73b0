// Turns taps and keys into actions, and starts the page.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const KEYS = {
  Enter: ["enter"],
  " ": ["enter"],
  Backspace: ["rubOut"],
  Delete: ["erase"],
  Escape: ["cancel"],
  "+": ["shift", UP],
  "=": ["shift", UP],
  "-": ["shift", DOWN],
  c: ["check"],
  d: ["turn"],
  h: ["hint"],
  u: ["undo"],
  z: ["zoom"],
};

// The action and its argument, if the key has one.
function actionOfKey(event, { cursor, game }) {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? ["undo"] : undefined;
  if (event.altKey) return undefined;
  if (key in ARROWS) return ["moveTo", squareBeside(game.puzzle.board, cursor, ARROWS[key])];
  if (/^[0-9]$/.test(key)) return ["type", key];
  const pressesButton = KEYS[key]?.[0] === "enter" && event.target.closest("button");
  return pressesButton ? undefined : KEYS[key];
}

// The cursor crosses holes, since some squares of a shape have no other square beside them.
function squareBeside({ rows, cols }, square, [down, across]) {
  const row = Math.floor(square / cols) + down, col = (square % cols) + across;
  return row >= 0 && row < rows && col >= 0 && col < cols ? row * cols + col : square;
}

function actionOfClick({ target }) {
  const data = target.closest(".kt-cell, button")?.dataset ?? {};
  if (data.square) return ["choose", Number(data.square)];
  if (data.step) return ["pick", Number(data.step)];
  return data.do ? [data.do] : undefined;
}

startApps("puzzle", (root, puzzle) => {
  const game = new Game(puzzle);
  restoreProgress(game);
  const play = new Play(game);
  const screen = new Screen(root, play);

  const perform = (action, argument) => {
    if (action === "zoom") return screen.toggleZoom(play.cursor);
    if (action === "choose" && screen.zoom.isNeeded) return screen.toggleZoom(argument);
    const editCount = game.edits.length;
    play.perform(action, argument);
    if (game.edits.length !== editCount) saveProgress(game);
    screen.show();
    screen.follow(action);
  };

  root.removeAttribute("tabindex"); // The page has the keys wherever the focus is.
  document.addEventListener("keydown", (event) => {
    const action = actionOfKey(event, play);
    if (!action) return;
    event.preventDefault();
    perform(...action);
    if (["moveTo", "type", "enter"].includes(action[0])) screen.cells.focus(play.cursor);
  });
  root.addEventListener("click", (event) => {
    const action = actionOfClick(event);
    if (action) perform(...action);
  });
  // A clicked button takes no focus, so that Enter and Space still act on the board.
  root.addEventListener("mousedown", (event) => {
    if (event.target.closest("button")) event.preventDefault();
  });
  // A screen reader can move the focus to a cell by itself.
  screen.view.svg.addEventListener("keydown", ({ target }) => {
    const square = Number(target.dataset.square);
    if (square !== play.cursor) perform("moveTo", square);
  });
});
