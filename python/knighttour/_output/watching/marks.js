// What lies on the board at a moment, and the key to it.

// Each mark is drawn around the origin. They differ in shape, so none depends on its colour.
const MARKS = {
  step: (step) => `<circle r="${step < 100 ? 30 : 38}"/>${stepNumber(step)}`,
  doom: (step) => `<path d="M0-48L48 0 0 48-48 0z"/>${stepNumber(step)}`,
  candidate: (text) => `<rect x="-29" y="-29" width="58" height="58" rx="6"/>${lettering(text)}`,
  failed: () => `<path d="M-18-18L18 18M18-18L-18 18"/>`,
  blamed: () => `<path d="M0-21L23 18H-23z"/><text y="14">!</text>`,
  stuck: () => `<path d="M-22-52h44l30 30v44L22 52h-44l-30-30v-44z"/>`,
  knight: (outline, text) =>
    `<polygon points="${outline.map(([x, y]) => `${x - 50} ${y - 50}`).join(" ")}"/>` +
    `<g transform="translate(7 25)">${stepNumber(text, 2)}</g>`,
  counter: (text) => `<circle r="38"/><circle r="28"/>${stepNumber(text)}`, // Any other piece.
};

// A number with more digits than there is room for shrinks.
function stepNumber(step, room = 3) {
  const scale = Math.min(1, (room + 0.4) / (String(step).length + 0.4));
  return `<g transform="scale(${scale})">${lettering(step)}</g>`;
}

class Marks {
  constructor(view, timeline) {
    this.view = view;
    this.timeline = timeline;
  }

  show(moment) {
    this.view.draw(this.walk(moment) + this.choices(moment) + this.knight(moment) + this.blame(moment));
  }

  walk(moment) {
    const { walk } = moment;
    const sound = this.timeline.soundDepth(moment.event);
    let markup = this.view.line("", walk.slice(0, sound)) + this.view.line("kt-bad", walk.slice(Math.max(0, sound - 1)));
    if (moment.isTour && this.timeline.endsClosed()) {
      markup += this.view.line("kt-dotted", [walk.at(-1), walk[0]]);
    }
    if (moment.action !== "place" && walk.length) {
      markup += this.view.line("kt-dotted", [walk.at(-1), this.timeline.square[moment.subject]]);
    }
    walk.forEach((square, index) => {
      if (!this.view.shows(square)) return;
      const isKnight = index === walk.length - 1;
      if (index === sound) {
        markup += this.view.mark("kt-doom", square, MARKS.doom(index + 1), this.view.zoom * (isKnight ? 1.3 : 1));
      } else if (!isKnight && (this.view.isNumbered || index === 0)) {
        markup += this.view.mark(index < sound ? "kt-step" : "kt-step kt-doomed", square, MARKS.step(index + 1), this.view.zoom);
      }
    });
    return markup;
  }

  choices(moment) {
    const { timeline } = this;
    const next = moment.isLast ? NONE : timeline.square[moment.event + 1];
    const isLabelled = timeline.trace.method === "warnsdorff" && this.view.isNumbered;
    const label = (square) => (isLabelled ? moment.onwardMoves(square, moment.depth) : "");
    const failed = moment.choices.failed.map((square) => this.view.mark("kt-failed", square, MARKS.failed()));
    const untried = moment.choices.untried.map((square) =>
      this.view.mark(square === next ? "kt-candidate kt-chosen" : "kt-candidate", square, MARKS.candidate(label(square))),
    );
    return [...failed, ...untried].join("");
  }

  knight(moment) {
    if (!moment.depth) return "";
    const square = moment.walk.at(-1);
    const outline = this.timeline.trace.knight;
    const piece = outline ? MARKS.knight(outline, moment.depth) : MARKS.counter(moment.depth);
    const zoom = this.view.zoom * (this.view.isNumbered ? 1 : 1.5); // It must stand out from a maze of lines.
    const frame = moment.isDeadEnd ? this.view.mark("kt-stuck", square, MARKS.stuck(), zoom) : "";
    return frame + this.view.mark("kt-knight", square, piece, zoom);
  }

  // The squares that the reason names. The sign sits in a corner, since the walk may go on over them.
  blame(moment) {
    if (!moment.isDoomed && moment.action !== "skip") return ""; // The reason goes with the move that is taken back.
    if (moment.doom === NONE) return "";
    const sign = `<g transform="translate(${26 / this.view.zoom ** 2} ${-28 / this.view.zoom ** 2})">${MARKS.blamed()}</g>`;
    const { squares } = this.timeline.reason(moment.doom);
    return squares.map((square) => this.view.mark("kt-blamed", square, sign, this.view.zoom)).join("");
  }
}

// It has only the marks that this trace can show.
function keyToMarks(timeline) {
  const { method, squares } = timeline.trace;
  const prunes = method === "pruned", hasTour = timeline.doom[0] === NONE;
  const stroke = (classes) => `<path class="kt-line ${classes}" d="M-62 0H62"/>`;
  const dotted = (prunes ? "skipped move" : "move taken back") + (timeline.endsClosed() ? ", or closing move" : "");
  const entries = [
    hasTour && ["kt-step", stroke("") + MARKS.step(""), "can be completed"],
    !(prunes && hasTour) && ["kt-doom", MARKS.doom(""), "dooming move"],
    !prunes && ["kt-step kt-doomed", stroke("kt-bad") + MARKS.step(""), "wasted"],
    ["kt-blamed", `<g transform="scale(1.8)">${MARKS.blamed()}</g>`, "the reason"],
    ["kt-candidate", MARKS.candidate(""), method === "warnsdorff" ? "to try, with its onward moves" : "to try"],
    ["kt-candidate kt-chosen", MARKS.candidate(""), "next"],
    ["kt-failed", MARKS.failed(), prunes ? "skipped" : "failed"],
    ["", stroke("kt-dotted"), dotted],
    !prunes && ["kt-stuck", `<g transform="scale(0.8)">${MARKS.stuck()}</g>`, "dead end: no move"],
    squares.includes(HOLE) && ["kt-hole", tile(10), "hole"],
  ];
  const entry = ([classes, shape, words]) =>
    `<span><svg viewBox="-68 -50 136 100" aria-hidden="true"><g class="${classes}">${shape}</g></svg>${words}</span>`;
  return entries.filter(Boolean).map(entry).join("");
}
