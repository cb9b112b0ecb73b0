// Draws the board of a moment, as SVG. All its markup is made of numbers and of squares' names.

const CELL = 100;
const MOST_NUMBERED_SIDE = 26;
const MOST_NAMED_LINES = 26;

// Each mark is drawn around the origin. They differ in shape, so none depends on its colour.
const MARKS = {
  step: (text) => `<circle r="28"/>${lettering(text)}`,
  doom: (text) => `<path d="M0-48L48 0 0 48-48 0z"/>${lettering(text)}`,
  candidate: (text) => `<rect x="-24" y="-24" width="48" height="48" rx="6"/>${lettering(text)}`,
  failed: () => `<path d="M-18-18L18 18M18-18L-18 18"/>`,
  blamed: () => `<path d="M0-21L23 18H-23z"/><text y="14">!</text>`,
  stuck: () => `<path d="M-22-52h44l30 30v44L22 52h-44l-30-30v-44z"/>`,
  knight: (outline, text) =>
    `<polygon points="${outline.map(([x, y]) => `${x - 50} ${y - 50}`).join(" ")}"/><text x="7" y="33">${text}</text>`,
  counter: (text) => `<circle r="38"/><circle r="28"/><text y="8">${text}</text>`, // Any other piece.
};

function lettering(text) {
  return `<text y="10.5">${text}</text>`;
}

class BoardView {
  constructor(svg, timeline) {
    const { rows, cols } = timeline.trace;
    this.timeline = timeline;
    this.isNumbered = Math.max(rows, cols) <= MOST_NUMBERED_SIDE;
    // On a large board, lines, marks and names grow, so as to stay visible.
    this.zoom = Math.max(1, Math.max(rows, cols) / MOST_NUMBERED_SIDE);
    this.font = Math.max(20, 3 * Math.max(rows, cols));
    const left = this.font * (0.8 + 0.6 * String(rows).length), edge = 0.3 * this.font;
    const width = left + CELL * cols + edge, height = edge + CELL * rows + 1.5 * this.font;
    svg.setAttribute("viewBox", `${-left} ${-edge} ${width} ${height}`);
    svg.style.setProperty("--line", `${Math.min(40, 7 * this.zoom ** 1.5)}px`);
    svg.innerHTML = `${this.squares()}${this.coordinates()}<g></g>`;
    this.pieces = svg.lastElementChild;
  }

  squares() {
    const { rows, cols, squares } = this.timeline.trace;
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
    const { rows, cols } = this.timeline.trace;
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
    return names;
  }

  centre(square) {
    const { cols } = this.timeline.trace;
    return `${CELL * ((square % cols) + 0.5)} ${CELL * (Math.floor(square / cols) + 0.5)}`;
  }

  mark(classes, square, shape, zoom = 1) {
    const place = `translate(${this.centre(square)}) scale(${zoom})`;
    return `<g class="${classes}" data-square="${square}" transform="${place}">${shape}</g>`;
  }

  line(classes, squares) {
    return `<polyline class="kt-line ${classes}" points="${squares.map((square) => this.centre(square)).join(" ")}"/>`;
  }

  show(moment) {
    this.pieces.innerHTML = this.walk(moment) + this.choices(moment) + this.knight(moment) + this.blame(moment);
  }

  walk(moment) {
    const { walk } = moment;
    const sound = this.timeline.soundDepth(moment.event);
    let markup = this.line("", walk.slice(0, sound)) + this.line("kt-doomed", walk.slice(Math.max(0, sound - 1)));
    if (moment.isTour && walk.length >= 3 && this.timeline.neighbours(walk[0]).includes(walk.at(-1))) {
      markup += this.line("kt-dotted", [walk.at(-1), walk[0]]);
    }
    if (moment.action !== "place" && walk.length) {
      markup += this.line("kt-dotted", [walk.at(-1), this.timeline.square[moment.subject]]);
    }
    walk.forEach((square, index) => {
      const isKnight = index === walk.length - 1;
      if (index === sound) {
        markup += this.mark("kt-doom", square, MARKS.doom(index + 1), this.zoom * (isKnight ? 1.3 : 1));
      } else if (!isKnight && (this.isNumbered || index === 0)) {
        markup += this.mark(index < sound ? "kt-step" : "kt-step kt-doomed", square, MARKS.step(index + 1), this.zoom);
      }
    });
    return markup;
  }

  choices(moment) {
    const { timeline } = this;
    const next = moment.isLast ? NONE : timeline.square[moment.event + 1];
    const label = (square) => (timeline.trace.method === "warnsdorff" ? moment.onwardMoves(square, moment.depth) : "");
    const failed = moment.choices.failed.map((square) => this.mark("kt-failed", square, MARKS.failed()));
    const untried = moment.choices.untried.map((square) =>
      this.mark(square === next ? "kt-candidate kt-chosen" : "kt-candidate", square, MARKS.candidate(label(square))),
    );
    return [...failed, ...untried].join("");
  }

  knight(moment) {
    if (!moment.depth) return "";
    const square = moment.walk.at(-1);
    const outline = this.timeline.trace.knight;
    const piece = outline ? MARKS.knight(outline, moment.depth) : MARKS.counter(moment.depth);
    const frame = moment.isDeadEnd ? this.mark("kt-stuck", square, MARKS.stuck(), this.zoom) : "";
    return frame + this.mark("kt-knight", square, piece, this.zoom);
  }

  // The squares that the reason names. The sign sits in a corner, since the walk may go on over them.
  blame(moment) {
    if (moment.doom === NONE) return "";
    const sign = `<g transform="translate(${26 / this.zoom ** 2} ${-28 / this.zoom ** 2})">${MARKS.blamed()}</g>`;
    const { squares } = this.timeline.reason(moment.doom);
    return squares.map((square) => this.mark("kt-blamed", square, sign, this.zoom)).join("");
  }
}

function keyToMarks(method) {
  const entries = [
    ["kt-step", MARKS.step(""), "can be completed"],
    ["kt-doom", MARKS.doom(""), "dooming move"],
    ["kt-step kt-doomed", MARKS.step(""), "wasted"],
    ["kt-blamed", `<g transform="scale(1.6)">${MARKS.blamed()}</g>`, "the reason"],
    ["kt-candidate", MARKS.candidate(""), method === "warnsdorff" ? "to try, with its onward moves" : "to try"],
    ["kt-candidate kt-chosen", MARKS.candidate(""), "next"],
    ["kt-failed", MARKS.failed(), method === "pruned" ? "skipped" : "failed"],
    ["kt-stuck", `<g transform="scale(0.8)">${MARKS.stuck()}</g>`, "dead end"],
  ];
  const neverPruned = ["dooming move", "wasted", "dead end"];
  const entry = ([classes, shape, words]) =>
    `<span><svg viewBox="-50 -50 100 100" aria-hidden="true"><g class="${classes}">${shape}</g></svg>${words}</span>`;
  return entries.filter(([, , words]) => method !== "pruned" || !neverPruned.includes(words)).map(entry).join("");
}
