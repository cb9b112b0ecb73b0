// Shows a play: the board, the sentence, the numbers and the state of the buttons.

class Screen {
  constructor(root, play) {
    this.root = root;
    this.play = play;
    this.view = new BoardView(this.find(".kt-board"), play.game.puzzle.board);
    this.cells = new Cells(this.view);
    this.tray = new Tray(this.find(".kt-tray"), play.game.lastStep);
    this.zoom = new Zoom(this.find(".kt-stage"), this.button("zoom"), this.view);
    this.show();
    fitToScreen(root, this.zoom);
    // fitToScreen watches the same ruler, and goes first. Trying the layouts loses what was scrolled.
    new ResizeObserver(() => this.settle()).observe(this.find(".kt-ruler"));
  }

  settle() {
    this.zoom.offer();
    this.zoom.centreOn(this.play.cursor);
    this.tray.centre();
  }

  toggleZoom(square) {
    this.zoom.toggle();
    this.zoom.centreOn(square);
    this.tray.centre();
  }

  find(selector) {
    return this.root.querySelector(selector);
  }

  button(action) {
    return this.find(`[data-do="${action}"]`);
  }

  show() {
    const { play } = this, { game, remark } = play;
    const focused = document.activeElement;
    drawPlay(this.view, play);
    this.cells.show(play);
    this.tray.show(play);
    this.showButtons();
    this.root.classList.toggle("kt-solved", game.isSolved);
    this.find(".kt-numbers").hidden = game.isSolved;
    this.find(".kt-finish").hidden = !game.isSolved;
    this.find(".kt-sentence").classList.toggle("kt-bad", remark.isBad);
    setText(this.find(".kt-sentence"), remark.text);
    setText(this.find(".kt-progress"), `${game.lastStep - game.emptyCount} of ${game.lastStep}`);
    if (focused.closest("[hidden]")) this.cells.focus(play.cursor);
  }

  showButtons() {
    const { play } = this, { game } = play;
    const isUseful = {
      undo: game.edits.length > 0,
      erase: game.hasEntry(play.squareToErase(play.gesture)),
      check: true,
      hint: true,
    };
    for (const [action, useful] of Object.entries(isUseful)) {
      update(this.button(action), "aria-disabled", String(!useful || !play.allows(action)));
    }
    setText(this.button("hint"), play.gesture.deduction ? "Fill in" : "Hint");
    setText(this.button("turn"), play.words.direction());
  }

  // On a zoomed board, brings into view what the action was about.
  follow(action) {
    const { cursor, targets, hand } = this.play;
    const isAboutCursor = ["moveTo", "type", "hint"].includes(action) || this.play.gesture.isWaiting;
    const origin = hand.origin === NONE ? [] : [hand.origin];
    this.zoom.reveal(isAboutCursor ? [cursor] : [cursor, ...origin, ...targets]);
  }
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
