// The number that the next tap places, and the direction in which the player counts.

const UP = 1;
const DOWN = -1;

class Hand {
  constructor(game) {
    this.game = game;
    this.step = EMPTY; // Only on a full board. Otherwise it is a missing number.
    this.direction = UP;
    this.goOnFrom(0);
  }

  // The square of the number before, in the direction of counting. It is NONE if that is missing.
  get origin() {
    return this.step === EMPTY ? NONE : this.game.squareOf(this.step - this.direction);
  }

  // Takes a missing number. It is counted from a neighbour that is on the board, if there is one.
  take(step) {
    this.step = step;
    if (this.origin === NONE && this.game.isPlaced(step + this.direction)) this.direction *= -1;
  }

  // Takes the missing number next to a placed one: the one above, if both are missing.
  startFrom(step) {
    const { game } = this;
    this.direction = !game.isMissing(step + UP) && game.isMissing(step + DOWN) ? DOWN : UP;
    this.goOnFrom(step);
  }

  // Passes over the numbers that are placed, and turns round where they reach the end.
  goOnFrom(step) {
    if (this.nextMissing(step, this.direction) === EMPTY) this.direction *= -1;
    this.take(this.nextMissing(step, this.direction));
  }

  // A number that was typed beside another sets the direction: away from that one.
  goOnAfterPlacing(step) {
    this.take(step);
    this.goOnFrom(step);
  }

  // Turns at the number that is counted from. If there is none, the number in hand stays there.
  turnRound() {
    if (this.origin !== NONE) return this.turnRoundAt(this.step - this.direction);
    this.direction *= -1;
  }

  // The step is a placed one.
  turnRoundAt(step) {
    this.direction *= -1;
    this.goOnFrom(step);
  }

  // Takes the next higher or lower missing number, if there is one.
  shift(direction) {
    const step = this.nextMissing(this.step, direction);
    if (step !== EMPTY) this.take(step);
  }

  nextMissing(from, direction) {
    let step = from + direction;
    while (this.game.isPlaced(step)) step += direction;
    return this.game.isStep(step) ? step : EMPTY;
  }
}
