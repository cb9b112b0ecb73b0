// What each of the player's actions does. It knows nothing of the screen.

class Play {
  constructor(game) {
    this.game = game;
    this.hand = new Hand(game);
    this.words = new Words(game, this.hand);
    this.crossed = new Map(); // The square of each number that was shown to be wrong.
    this.gesture = {};
    this.cursor = game.rightSquare(1);
    this.resume();
    this.remark = this.words.welcome();
  }

  // A gesture is what an action leaves for the next one alone. It has at most one of these:
  //   digits      those typed so far, for the square of the cursor
  //   isTyped     a number ended with its last digit, so an Enter out of habit does nothing
  //   isErased    a number was erased, so erasing again takes the one before
  //   isWaiting   the cursor was put on an empty square, which takes the number that is picked next
  //   isChosen    the number at the cursor was chosen, so choosing it again turns round
  //   deduction   the hint that is shown
  perform(action, argument) {
    const previous = this.gesture;
    const editsDigits = ["type", "rubOut", "erase", "cancel", "undo"].includes(action);
    this.gesture = {};
    if (previous.digits && !editsDigits) {
      this.write(Number(previous.digits));
      if (action === "enter") return;
    }
    if (this.allows(action)) this[action](argument, previous);
  }

  allows(action) {
    return !this.game.isSolved || ["undo", "restart", "moveTo"].includes(action);
  }

  get targets() {
    return this.hand.origin === NONE ? [] : this.game.emptyNeighbours(this.hand.origin);
  }

  squareToErase(gesture) {
    return gesture.isErased ? this.hand.origin : this.cursor;
  }

  isCrossed(square) {
    return this.crossed.get(this.game.stepOn(square)) === square;
  }

  // Goes on from the last number that was placed, or else from the lowest.
  resume() {
    const { game, hand } = this, edit = game.edits.at(-1);
    const wasPlaced = Array.isArray(edit) && edit[1] !== EMPTY;
    hand.startFrom(wasPlaced ? edit[1] : (game.placedSteps[0] ?? 0));
    if (hand.origin !== NONE) this.cursor = hand.origin;
  }

  // Puts a number on the square of the cursor.
  write(step) {
    const { game, hand } = this;
    if (!game.allows([this.cursor, step]) || step === EMPTY) {
      this.remark = this.words.notMissing(step);
      return;
    }
    if (game.stepOn(this.cursor) !== step) game.edit([this.cursor, step]);
    hand.goOnAfterPlacing(step);
    this.remark = this.words.written(step);
  }

  // The actions.

  moveTo(square, previous) {
    this.cursor = square;
    this.gesture = { deduction: previous.deduction };
  }

  enter(_, previous) {
    if (!previous.isTyped) this.choose(this.cursor, previous);
  }

  choose(square, previous) {
    const { game, hand } = this, step = game.stepOn(square);
    const isAgain = previous.isChosen && square === this.cursor;
    this.cursor = square;
    if (!game.isFree(square)) {
      this.remark = this.words.notOpen(square);
    } else if (step !== EMPTY) {
      if (isAgain) hand.turnRoundAt(step);
      else hand.startFrom(step);
      this.gesture = { isChosen: true };
      this.remark = this.words.prompt();
    } else if (hand.origin === NONE || this.targets.includes(square)) {
      this.write(hand.step);
    } else {
      this.gesture = { isWaiting: true };
      this.remark = this.words.outOfReach(square);
    }
  }

  pick(step, previous) {
    if (this.game.isPlaced(step)) return this.choose(this.game.squareOf(step), previous);
    if (previous.isWaiting) return this.write(step);
    this.hand.take(step);
    this.remark = this.words.prompt();
  }

  shift(direction) {
    this.hand.shift(direction);
    this.remark = this.words.prompt();
  }

  turn() {
    const step = this.game.stepOn(this.cursor);
    if (step === EMPTY) this.hand.turnRound();
    else this.hand.turnRoundAt(step);
    this.remark = this.words.prompt(`${this.words.direction()}.`);
  }

  type(digit, previous) {
    const digits = (previous.digits ?? "") + digit, number = Number(digits);
    const canGrow = number > 0 && 10 * number <= this.game.lastStep;
    this.gesture = { isTyped: true };
    if (!this.game.allows([this.cursor, EMPTY])) this.remark = this.words.notOpen(this.cursor);
    else if (canGrow) this.keepTyping(digits);
    else this.write(number);
  }

  keepTyping(digits) {
    this.gesture = { digits };
    this.remark = digits ? this.words.typing(digits, this.cursor) : this.words.prompt();
  }

  rubOut(_, previous) {
    if (previous.digits) this.keepTyping(previous.digits.slice(0, -1));
    else this.erase(_, previous);
  }

  cancel() {
    this.remark = this.words.prompt();
  }

  erase(_, previous) {
    const { game, hand } = this, square = this.squareToErase(previous), step = game.stepOn(square);
    if (previous.digits) return this.cancel();
    if (!game.hasEntry(square)) {
      this.remark = this.words.prompt("To erase, first choose one of your own numbers.");
      return;
    }
    game.edit([square, EMPTY]);
    hand.take(step);
    this.cursor = square;
    this.gesture = { isErased: true };
    this.remark = this.words.prompt(`${step} is erased.`);
  }

  undo(_, previous) {
    const { game, hand } = this;
    if (previous.digits || !game.edits.length) return this.cancel();
    const edit = game.undo();
    if (edit === RESTART) {
      this.resume();
    } else {
      const [square, step] = edit;
      if (game.isMissing(step)) hand.take(step);
      else hand.startFrom(step || game.stepOn(square));
      this.cursor = square;
    }
    this.remark = this.words.prompt("Undone.");
  }

  restart() {
    if (!this.game.entries.length) return this.cancel();
    this.game.edit(RESTART);
    this.crossed.clear();
    this.resume();
    this.remark = this.words.prompt("The board is cleared, and Undo brings it back.");
  }

  check() {
    this.crossed = new Map(this.game.mistakes.map((step) => [step, this.game.squareOf(step)]));
    this.remark = this.words.checked();
  }

  // Asking again fills the hint in.
  hint(_, previous) {
    const { game } = this, [mistake] = game.mistakes;
    if (mistake) {
      this.cursor = game.squareOf(mistake);
      this.crossed.set(mistake, this.cursor);
      this.remark = this.words.firstMistake(mistake);
      return;
    }
    const deduction = game.nextDeduction;
    this.cursor = game.rightSquare(deduction.step);
    this.hand.take(deduction.step);
    if (previous.deduction === deduction) return this.write(deduction.step);
    this.gesture = { deduction };
    this.remark = news(deduction.message);
  }
}
