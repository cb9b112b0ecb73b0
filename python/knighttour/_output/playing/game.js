// The numbers on the board. They are the clues, with the player's edits replayed on them.

const EMPTY = 0;
const RESTART = "restart"; // Any other edit is [square, step], which erases if the step is EMPTY.

class Game {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.lastStep = puzzle.solution.length;
    this.clues = new Set(puzzle.clues);
    this.edits = [];
    this.setOutClues();
  }

  setOutClues() {
    this.squares = new Map(this.puzzle.clues.map((step) => [step, this.rightSquare(step)]));
    this.steps = new Map(this.puzzle.clues.map((step) => [this.rightSquare(step), step]));
  }

  stepOn(square) {
    return this.steps.get(square) ?? EMPTY;
  }

  squareOf(step) {
    return this.squares.get(step) ?? NONE;
  }

  rightSquare(step) {
    return this.puzzle.solution[step - 1];
  }

  isStep(step) {
    return Number.isInteger(step) && step >= 1 && step <= this.lastStep;
  }

  isPlaced(step) {
    return this.squares.has(step);
  }

  isMissing(step) {
    return this.isStep(step) && !this.isPlaced(step);
  }

  isFree(square) {
    return this.puzzle.board.squares[square] === FREE;
  }

  hasEntry(square) {
    return this.steps.has(square) && !this.hasClue(square);
  }

  hasClue(square) {
    return this.clues.has(this.stepOn(square));
  }

  get placedSteps() {
    return [...this.squares.keys()].sort((one, other) => one - other);
  }

  get entries() {
    return this.placedSteps.filter((step) => !this.clues.has(step));
  }

  get mistakes() {
    return this.entries.filter((step) => this.squareOf(step) !== this.rightSquare(step));
  }

  get emptyCount() {
    return this.lastStep - this.squares.size;
  }

  get isSolved() {
    return this.emptyCount === 0 && this.mistakes.length === 0;
  }

  // With no mistake on the board, all that this one rests on is in place.
  get nextDeduction() {
    return this.puzzle.deductions.find(({ step }) => !this.isPlaced(step));
  }

  neighbours(square) {
    return squaresAround(this.puzzle.board, this.puzzle.moves, square);
  }

  emptyNeighbours(square) {
    return this.neighbours(square).filter((other) => this.stepOn(other) === EMPTY);
  }

  // Whether both this number and the next are placed, but are no move apart.
  isBrokenAfter(step) {
    if (!this.isPlaced(step) || !this.isPlaced(step + 1)) return false;
    return !this.neighbours(this.squareOf(step)).includes(this.squareOf(step + 1));
  }

  allows(edit) {
    if (!Array.isArray(edit)) return edit === RESTART;
    const [square, step] = edit;
    const isOpen = this.isFree(square) && !this.hasClue(square);
    return isOpen && (step === EMPTY || (this.isStep(step) && !this.clues.has(step)));
  }

  edit(edit) {
    this.edits.push(edit);
    this.apply(edit);
  }

  // Returns the edit that was taken back.
  undo() {
    const undone = this.edits.pop();
    this.setOutClues();
    this.edits.forEach((edit) => this.apply(edit));
    return undone;
  }

  // A number that is already on the board moves to its new square.
  apply(edit) {
    if (edit === RESTART) return this.setOutClues();
    const [square, step] = edit;
    this.squares.delete(this.stepOn(square));
    this.steps.delete(square);
    if (step === EMPTY) return;
    this.steps.delete(this.squareOf(step));
    this.squares.set(step, square);
    this.steps.set(square, step);
  }
}
