// Draws a board, and what lies on it, as SVG. A square is `row * cols + col`, and is CELL units wide.
//
//   const view = new BoardView(svg, { rows, cols, squares })   `squares` has "#" for a hole, and else "."
//   view.draw(markup)                    replaces all that lies on the board, with markup from these:
//   view.line(classes, squares)            a line through their centres
//   view.mark(classes, square, shape)      any shape, drawn around the origin, such as these:
//   disc(text), lettering(text), tile()    a numbered disc, a bare number, and the whole square
//   view.squareUnder(pointer)            the free square under a pointer or mouse event, or NONE
//   view.squareSize()                    in pixels
//   squareName(board, square)            such as "c4"
//   squaresAround(board, moves, square)  the free squares that the moves, each [down, across], reach
//
// Nothing here escapes its text: give it only numbers and the names of squares.

const NONE = -1;
const CELL = 100;
const MOST_NUMBERED_SIDE = 26;
const MOST_NAMED_LINES = 26;

function fileName(col) {
  return (col < 26 ? "" : fileName(Math.floor(col / 26) - 1)) + String.fromCharCode(97 + (col % 26));
}

function squareName({ rows, cols }, square) {
  return fileName(square % cols) + (rows - Math.floor(square / cols));
}

function freeSquareAt({ rows, cols, squares }, row, col) {
  const isOnBoard = row >= 0 && row < rows && col >= 0 && col < cols;
  return isOnBoard && squares[row * cols + col] !== "#" ? row * cols + col : NONE;
}

function squaresAround(board, moves, square) {
  const row = Math.floor(square / board.cols), col = square % board.cols;
  return moves.map(([down, across]) => freeSquareAt(board, row + down, col + across)).filter((other) => other !== NONE);
}

function lettering(text) {
  return `<text dy="0.35em">${text}</text>`;
}

function disc(text, radius = 28) {
  return `<circle r="${radius}"/>${lettering(text)}`;
}

function tile(inset = 0) {
  const half = CELL / 2 - inset;
  return `<rect x="${-half}" y="${-half}" width="${2 * half}" height="${2 * half}"/>`;
}

class BoardView {
  constructor(svg, board) {
    const { rows, cols } = board, side = Math.max(rows, cols);
    this.svg = svg;
    this.board = board;
    this.isNumbered = side <= MOST_NUMBERED_SIDE; // Whether a number on a square could be read.
    // On a large board, lines, marks and names grow, so as to stay visible.
    this.zoom = Math.max(1, side / MOST_NUMBERED_SIDE);
    this.font = Math.max(20, 3 * side);
    const left = this.font * (0.6 + 0.6 * String(rows).length), edge = 0.3 * this.font;
    const width = left + CELL * cols + edge, height = edge + CELL * rows + 1.5 * this.font;
    this.aspect = width / height;
    svg.setAttribute("viewBox", `${-left} ${-edge} ${width} ${height}`);
    svg.style.setProperty("--line", `${Math.min(40, 7 * this.zoom ** 1.5)}px`);
    svg.innerHTML = `${this.squares()}${this.coordinates()}<g></g>`;
    this.pieces = svg.lastElementChild;
  }

  squares() {
    const { rows, cols, squares } = this.board;
    let dark = "", holes = "";
    for (let square = 0; square < squares.length; square++) {
      const row = Math.floor(square / cols), col = square % cols;
      const box = `M${CELL * col} ${CELL * row}h${CELL}v${CELL}h-${CELL}z`;
      if (squares[square] === "#") holes += box;
      else if (this.zoom < 2 && (rows - 1 - row + col) % 2 === 0) dark += box;
    }
    const light = `<rect class="kt-light" width="${CELL * cols}" height="${CELL * rows}"/>`;
    return `${light}<path class="kt-dark" d="${dark}"/><path class="kt-hole" d="${holes}"/>`;
  }

  coordinates() {
    const { rows, cols } = this.board;
    const stride = this.isNumbered ? 1 : Math.ceil((2 * Math.max(rows, cols)) / MOST_NAMED_LINES);
    const write = (x, y, anchor, text) =>
      `<text x="${x}" y="${y}" style="font-size:${this.font}px;text-anchor:${anchor}">${text}</text>`;
    let names = "";
    for (let col = 0; col < cols; col += stride) {
      names += write(CELL * (col + 0.5), CELL * rows + 1.1 * this.font, "middle", fileName(col));
    }
    for (let rank = 1; rank <= rows; rank += stride) {
      names += write(-0.4 * this.font, CELL * (rows - rank + 0.5) + 0.35 * this.font, "end", rank);
    }
    return `<g class="kt-coordinates">${names}</g>`;
  }

  centre(square) {
    const { cols } = this.board;
    return [CELL * ((square % cols) + 0.5), CELL * (Math.floor(square / cols) + 0.5)];
  }

  mark(classes, square, shape, zoom = 1) {
    const place = `translate(${this.centre(square).join(" ")}) scale(${zoom})`;
    return `<g class="${classes}" data-square="${square}" transform="${place}">${shape}</g>`;
  }

  line(classes, squares) {
    const points = squares.flatMap((square) => this.centre(square)).join(" ");
    return `<polyline class="kt-line ${classes}" points="${points}"/>`;
  }

  draw(markup) {
    this.pieces.innerHTML = markup;
  }

  // Where the squares are on the screen. Unlike getScreenCTM, this holds in every browser on a scaled slide.
  box() {
    return this.svg.querySelector(".kt-light").getBoundingClientRect();
  }

  squareSize() {
    return this.box().width / this.board.cols;
  }

  squareUnder({ clientX, clientY }) {
    const { left, top } = this.box(), size = this.squareSize();
    return freeSquareAt(this.board, Math.floor((clientY - top) / size), Math.floor((clientX - left) / size));
  }
}
