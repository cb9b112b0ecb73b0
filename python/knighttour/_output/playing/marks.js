// What lies on the board: the line, the numbers and the marks. They differ in shape, and not only in colour.

const RADIUS = 39;
const FONT_SIZES = { 1: 46, 2: 44, 3: 34, 4: 26 }; // By the number of digits.
const CROSS = '<g class="kt-cross" transform="translate(31 -31)"><circle r="18"/><path d="M-7-7L7 7M7-7L-7 7"/></g>';

function numberDisc(text) {
  return `<g style="--size:${FONT_SIZES[String(text).length]}px">${disc(text, RADIUS)}</g>`;
}

function drawPlay(view, play) {
  view.draw(drawOrigin(view, play) + drawLine(view, play) + drawNumbers(view, play) + drawChoices(view, play));
}

function drawOrigin(view, { hand }) {
  return hand.origin === NONE ? "" : view.mark("kt-origin", hand.origin, tile());
}

// The moves at the cursor stand out, since a long line crosses itself often.
function drawLine(view, { game, cursor }) {
  if (game.isSolved) return view.line("kt-tour", game.puzzle.solution).replace("<polyline", '<polyline pathLength="1"');
  const moves = game.placedSteps.filter((step) => game.isPlaced(step + 1)).map((step) => {
    const ends = [game.squareOf(step), game.squareOf(step + 1)];
    if (game.isBrokenAfter(step)) return view.line("kt-bad", ends);
    return view.line(ends.includes(cursor) ? "kt-move kt-near" : "kt-move", ends);
  });
  return moves.join("");
}

function drawNumbers(view, play) {
  const { game } = play;
  const numbers = game.placedSteps.map((step) => {
    const square = game.squareOf(step);
    if (play.isCrossed(square)) return view.mark("kt-entry kt-wrong", square, numberDisc(step) + CROSS);
    const ring = step === 1 || step === game.lastStep ? `<circle class="kt-end" r="${RADIUS + 7}"/>` : "";
    return view.mark(game.clues.has(step) ? "kt-clue" : "kt-entry", square, ring + numberDisc(step));
  });
  return numbers.join("");
}

function drawChoices(view, { game, targets, cursor, gesture }) {
  const marks = targets.map((square) => view.mark("kt-target", square, '<circle r="14"/>'));
  if (gesture.deduction) {
    const { step } = gesture.deduction;
    marks.push(view.mark("kt-hinted", game.rightSquare(step), numberDisc(step)));
  }
  if (gesture.digits) marks.push(view.mark("kt-draft", cursor, numberDisc(`${gesture.digits}_`)));
  if (gesture.isWaiting) marks.push(view.mark("kt-draft", cursor, numberDisc("?")));
  return marks.join("") + view.mark("kt-cursor", cursor, tile(2));
}
