// What lies on the board at a moment, and the key to it.

// Each mark is drawn around the origin. They differ in shape, so none depends on its colour.
const MARKS = {
  step: disc,
  doom: (text) => `<path d="M0-48L48 0 0 48-48 0z"/>${lettering(text)}`,
  candidate: (text) => `<rect x="-24" y="-24" width="48" height="48" rx="6"/>${lettering(text)}`,
  failed: () => `<path d="M-18-18L18 18M18-18L-18 18"/>`,
  blamed: () => `<path d="M0-21L23 18H-23z"/><text y="14">!</text>`,
  stuck: () => `<path d="M-22-52h44l30 30v44L22 52h-44l-30-30v-44z"/>`,
  knight: (outline, text) =>
    `<polygon points="${outline.map(([x, y]) => `${x - 50} ${y - 50}`).join(" ")}"/><text x="7" y="33">${text}</text>`,
  counter: (text) => `<circle r="38"/><circle r="28"/><text y="8">${text}</text>`, // Any other piece.
};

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
    if (moment.isTour && walk.length >= 3 && this.timeline.neighbours(walk[0]).includes(walk.at(-1))) {
      markup += this.view.line("kt-dotted", [walk.at(-1), walk[0]]);
    }
    if (moment.action !== "place" && walk.length) {
      markup += this.view.line("kt-dotted", [walk.at(-1), this.timeline.square[moment.subject]]);
    }
    walk.forEach((square, index) => {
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
    const label = (square) => (timeline.trace.method === "warnsdorff" ? moment.onwardMoves(square, moment.depth) : "");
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
    const frame = moment.isDeadEnd ? this.view.mark("kt-stuck", square, MARKS.stuck(), this.view.zoom) : "";
    return frame + this.view.mark("kt-knight", square, piece, this.view.zoom);
  }

  // The squares that the reason names. The sign sits in a corner, since the walk may go on over them.
  blame(moment) {
    if (moment.doom === NONE) return "";
    const sign = `<g transform="translate(${26 / this.view.zoom ** 2} ${-28 / this.view.zoom ** 2})">${MARKS.blamed()}</g>`;
    const { squares } = this.timeline.reason(moment.doom);
    return squares.map((square) => this.view.mark("kt-blamed", square, sign, this.view.zoom)).join("");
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
