// Draws a board, and what lies on it, as SVG. A square is `row * cols + col`, and is CELL units wide.
//
//   const view = new BoardView(svg, { rows, cols, squares })   `squares` has FREE, HOLE, or a space outside the shape
//   view.draw(markup)                    replaces all that lies on the board, with markup from these:
//   view.line(classes, squares)            a line through their centres
//   view.mark(classes, square, shape)      any shape, drawn around the origin, such as these:
//   disc(text), lettering(text), tile()    a numbered disc, a bare number, and the whole square
//   view.frame({ top, left, rows, cols })  shows only that part, and clears it; view.shows(square) tells
//   view.squareUnder(pointer)            the free square under a pointer or mouse event, or NONE
//   view.squareSize()                    in pixels
//   squareName(board, square)            such as "c4"
//   squaresAround(board, moves, square)  the free squares that the moves, each [down, across], reach
//
// Nothing here escapes its text: give it only numbers and the names of squares.

const NONE = -1;
const FREE = ".";
const HOLE = "#";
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
  return isOnBoard && squares[row * cols + col] === FREE ? row * cols + col : NONE;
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
    this.svg = svg;
    this.board = board;
    this.whole = { top: 0, left: 0, rows: board.rows, cols: board.cols };
    this.frame(this.whole);
  }

  frame(part) {
    const { svg } = this, side = Math.max(part.rows, part.cols);
    this.part = part;
    this.isNumbered = side <= MOST_NUMBERED_SIDE; // Whether a number on a square could be read.
    // On a large board, lines, marks and names grow, so as to stay visible.
    this.zoom = Math.max(1, side / MOST_NUMBERED_SIDE);
    this.font = 10 + 2.2 * side;
    const [x, y, width, height] = [part.left, part.top, part.cols, part.rows].map((squares) => CELL * squares);
    const ranks = this.font * (0.6 + 0.6 * String(this.board.rows).length), edge = 0.3 * this.font;
    const outerWidth = ranks + width + edge, outerHeight = edge + height + 1.5 * this.font;
    this.aspect = outerWidth / outerHeight;
    svg.setAttribute("viewBox", `${x - ranks} ${y - edge} ${outerWidth} ${outerHeight}`);
    svg.style.setProperty("--line", `${Math.min(40, 7 * this.zoom ** 1.5)}px`);
    const box = `x="${x}" y="${y}" width="${width}" height="${height}"`;
    // An inner svg cuts off the lines that leave the part.
    const pieces = part === this.whole ? "<g></g>" : `<svg ${box} viewBox="${x} ${y} ${width} ${height}"></svg>`;
    svg.innerHTML = `<rect class="kt-area" ${box}/>${this.squares()}${this.outline()}${this.coordinates()}${pieces}`;
    this.pieces = svg.lastElementChild;
  }

  shows(square) {
    const { top, left, rows, cols } = this.part;
    const row = Math.floor(square / this.board.cols), col = square % this.board.cols;
    return row >= top && row < top + rows && col >= left && col < left + cols;
  }

  squares() {
    const { board } = this, { top, left, rows, cols } = this.part;
    let light = "", dark = "", holes = "";
    for (let row = top; row < top + rows; row++) {
      for (let col = left; col < left + cols; col++) {
        const box = `M${CELL * col} ${CELL * row}h${CELL}v${CELL}h-${CELL}z`;
        const kind = board.squares[row * board.cols + col];
        if (kind === HOLE) holes += box;
        if (kind !== FREE) continue;
        light += box;
        if (this.zoom < 2 && (board.rows - 1 - row + col) % 2 === 0) dark += box;
      }
    }
    return `<path class="kt-light" d="${light}"/><path class="kt-dark" d="${dark}"/><path class="kt-hole" d="${holes}"/>`;
  }

  // Around the free squares. It tells them from the paper and from the holes, which differ little but in colour.
  outline() {
    const { top, left, rows, cols } = this.part;
    const isFree = (row, col) => freeSquareAt(this.board, row, col) !== NONE;
    let sides = "";
    for (let row = top; row <= top + rows; row++) {
      for (let col = left; col <= left + cols; col++) {
        const corner = `M${CELL * col} ${CELL * row}`;
        if (col < left + cols && isFree(row, col) !== isFree(row - 1, col)) sides += `${corner}h${CELL}`;
        if (row < top + rows && isFree(row, col) !== isFree(row, col - 1)) sides += `${corner}v${CELL}`;
      }
    }
    return `<path class="kt-outline" d="${sides}"/>`;
  }

  coordinates() {
    const { top, left, rows, cols } = this.part;
    const stride = this.isNumbered ? 1 : Math.ceil((2 * Math.max(rows, cols)) / MOST_NAMED_LINES);
    const write = (x, y, anchor, text) =>
      `<text x="${x}" y="${y}" style="font-size:${this.font}px;text-anchor:${anchor}">${text}</text>`;
    let names = "";
    for (let col = left; col < left + cols; col += stride) {
      names += write(CELL * (col + 0.5), CELL * (top + rows) + 1.1 * this.font, "middle", fileName(col));
    }
    for (let row = top + rows - 1; row >= top; row -= stride) {
      names += write(CELL * left - 0.4 * this.font, CELL * (row + 0.5) + 0.35 * this.font, "end", this.board.rows - row);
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
    return this.svg.querySelector(".kt-area").getBoundingClientRect();
  }

  squareSize() {
    return this.box().width / this.part.cols;
  }

  squareUnder({ clientX, clientY }) {
    const { left, top } = this.box(), size = this.squareSize();
    const row = this.part.top + Math.floor((clientY - top) / size);
    const col = this.part.left + Math.floor((clientX - left) / size);
    const square = freeSquareAt(this.board, row, col);
    return this.shows(square) ? square : NONE;
  }
}
