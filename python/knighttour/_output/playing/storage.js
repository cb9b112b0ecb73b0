// Keeps a game's edits in the browser, under a key that belongs to its puzzle alone.

function saveProgress(game) {
  try {
    localStorage.setItem(game.puzzle.key, JSON.stringify(game.edits));
  } catch {
    // Storage is refused or full. The game lasts until the page is closed.
  }
}

function restoreProgress(game) {
  for (const edit of savedEdits(game.puzzle.key)) {
    if (game.allows(edit)) game.edit(edit);
  }
}

function savedEdits(key) {
  try {
    return [...JSON.parse(localStorage.getItem(key))];
  } catch {
    return []; // Storage is refused, or has no game of this puzzle.
  }
}
