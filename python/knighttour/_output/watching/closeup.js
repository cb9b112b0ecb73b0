// On a board whose squares are too small to read, shows just the part around the piece.

const MOST_PLAIN_SIDE = 10; // Such a board can be read whole, even on a phone.
const SLACK = 2; // The piece can stray so many squares from the middle, and its moves stay in view.

class CloseUp {
  constructor(view, moves) {
    const { rows, cols } = view.board;
    this.view = view;
    this.reach = Math.max(...moves.flat().map(Math.abs));
    this.side = 2 * (this.reach + SLACK) + 1;
    this.isUseful = Math.max(rows, cols) > Math.max(MOST_PLAIN_SIDE, this.side);
    this.isOn = false;
  }

  toggle() {
    this.isOn = this.isUseful && !this.isOn;
    this.view.frame(this.view.whole);
    return this.isOn;
  }

  // The part moves only when it must, so that the picture does not shake.
  follow(square) {
    if (!this.isOn) return;
    const { board, part, whole } = this.view;
    const rows = Math.min(this.side, board.rows), cols = Math.min(this.side, board.cols);
    const place = (first, line, lines) => {
      const centred = line - this.reach - SLACK;
      const wanted = part !== whole && Math.abs(first - centred) <= SLACK ? first : centred;
      return Math.max(0, Math.min(wanted, lines - this.side));
    };
    const top = place(part.top, Math.floor(square / board.cols), board.rows);
    const left = place(part.left, square % board.cols, board.cols);
    if (part === whole || top !== part.top || left !== part.left) this.view.frame({ top, left, rows, cols });
  }
}
