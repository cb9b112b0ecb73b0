// A clear cell over each square. It takes taps and the focus, and is the board as a screen reader meets it.

class Cells {
  constructor(view) {
    const { rows, cols } = view.board;
    const cell = (square) => view.mark("kt-cell", square, tile());
    const row = (_, index) => `<g role="row">${Array.from({ length: cols }, (_, col) => cell(index * cols + col)).join("")}</g>`;
    for (const drawing of view.svg.children) drawing.setAttribute("aria-hidden", "true");
    view.svg.insertAdjacentHTML("beforeend", Array.from({ length: rows }, row).join(""));
    this.svg = view.svg;
    this.cells = [...view.svg.querySelectorAll(".kt-cell")];
    for (const each of this.cells) each.setAttribute("role", "gridcell");
  }

  // The board is one stop of the Tab key, at the cursor.
  show(play) {
    const targets = new Set(play.targets), { deduction } = play.gesture;
    const hinted = deduction ? play.game.rightSquare(deduction.step) : NONE;
    this.cells.forEach((cell, square) => {
      const marks = { isTarget: targets.has(square), isWrong: play.isCrossed(square), isHinted: square === hinted };
      update(cell, "aria-label", play.words.label(square, marks));
      update(cell, "tabindex", square === play.cursor ? "0" : "-1");
    });
    if (this.svg.contains(document.activeElement)) this.focus(play.cursor);
  }

  focus(square) {
    this.cells[square].focus({ preventScroll: true });
  }
}

// Setting an attribute to the value that it has can make a screen reader speak again.
function update(element, attribute, value) {
  if (element.getAttribute(attribute) !== value) element.setAttribute(attribute, value);
}
