// All that the page says about a game, but for the reasons of deductions, which come with the puzzle.

// A remark is what the sentence under the board says.
function news(text) {
  return { text, isBad: false };
}

function warning(text) {
  return { text, isBad: true };
}

function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

class Words {
  constructor(game, hand) {
    this.game = game;
    this.hand = hand;
    this.aMove = game.puzzle.aMove;
  }

  name(square) {
    return squareName(this.game.puzzle.board, square);
  }

  placed(step) {
    return `${step} on ${this.name(this.game.squareOf(step))}`;
  }

  direction() {
    return this.hand.direction === UP ? "Counting up" : "Counting down";
  }

  // What to do next, after the words for what has just happened.
  prompt(happened = "") {
    const { text, isBad } = this.outlook();
    return { text: `${happened} ${text}`.trim(), isBad };
  }

  outlook() {
    const { game, hand } = this;
    if (game.isSolved) return news(`Solved! The line runs from 1 to ${game.lastStep}, and visits every square once.`);
    if (!game.emptyCount) return warning("The board is full, but some numbers are wrong. Check marks them.");
    if (hand.origin === NONE) return news(`Place ${hand.step} on any empty square.`);
    const from = this.placed(game.stepOn(hand.origin));
    if (!game.emptyNeighbours(hand.origin).length) {
      return warning(`No empty square is ${this.aMove} from ${from}, so ${hand.step} has nowhere to go.`);
    }
    return news(`Place ${hand.step} on a dot, ${this.aMove} from ${from}.`);
  }

  welcome() {
    if (!this.game.emptyCount) return this.prompt();
    if (this.game.entries.length) return this.prompt("Welcome back.");
    return news(`${this.outlook().text} Or go on from any other number.`);
  }

  written(step) {
    if (this.game.isSolved) return this.prompt();
    const broken = [step - 1, step + 1].find((other) => this.game.isBrokenAfter(Math.min(step, other)));
    if (broken) return warning(`${this.placed(step)} is not ${this.aMove} from ${this.placed(broken)}.`);
    return this.prompt(`${step} is on ${this.name(this.game.squareOf(step))}.`);
  }

  outOfReach(square) {
    const name = this.name(square), from = this.placed(this.game.stepOn(this.hand.origin));
    return news(`${name} is not ${this.aMove} from ${from}. Pick or type another number for ${name}, or choose a dot.`);
  }

  notOpen(square) {
    const what = this.game.isFree(square) ? "has a clue, which stays" : "is a hole";
    return news(`${this.name(square)} ${what}. Choose an empty square.`);
  }

  notMissing(step) {
    if (this.game.isStep(step)) return warning(`${this.placed(step)} is a clue, so it stays there.`);
    return warning(`The numbers go from 1 to ${this.game.lastStep}.`);
  }

  typing(digits, square) {
    return news(`Enter puts ${digits} on ${this.name(square)}.`);
  }

  checked() {
    const { entries, mistakes, emptyCount } = this.game;
    if (!entries.length) return this.prompt("There is nothing to check yet.");
    if (!mistakes.length) return news(`All is right so far, with ${counted(emptyCount, "square")} to go.`);
    if (mistakes.length === 1) return warning(`${this.placed(mistakes[0])} is wrong, and has a cross.`);
    return warning(`${mistakes.length} numbers are wrong, and have a cross. The first is ${this.placed(mistakes[0])}.`);
  }

  firstMistake(step) {
    return warning(`${this.placed(step)} is your first mistake: no tour fits both it and the clues. Erase it, and go on from there.`);
  }

  // For a screen reader, which gets from this all that the marks show.
  label(square, { isTarget, isWrong, isHinted }) {
    const { game } = this, step = game.stepOn(square);
    const facts = [
      this.name(square),
      game.isFree(square) ? step || "empty" : "hole",
      game.hasClue(square) && "clue",
      isWrong && "wrong",
      game.isBrokenAfter(step - 1) && `no move from ${step - 1}`,
      isTarget && `a move from ${game.stepOn(this.hand.origin)}`,
      isHinted && "hint",
    ];
    return facts.filter(Boolean).join(", ");
  }
}
