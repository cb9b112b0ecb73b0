// The trace, indexed so that any moment can be shown at once.
//
// Each placement or skip is a *node* of the search tree, and is known by the number of its event. A node links
// to its parent, so the walk at a moment is the chain from one node up. Squares are row * cols + col.

class Timeline {
  constructor(trace) {
    this.trace = trace;
    this.length = trace.events.length;
    this.freeSquares = [...trace.squares].filter((kind) => kind === FREE).length;
    const column = () => new Int32Array(this.length).fill(NONE);
    // By event.
    this.subject = column(); // The node that it places, undoes or skips.
    this.knight = column(); // The last node of the walk after it.
    this.placements = column();
    this.skips = column();
    this.deadEnds = column();
    this.wasted = column();
    // By node.
    this.square = column();
    this.step = column();
    this.parent = column();
    this.elder = column(); // The node that was tried before it from the same parent.
    this.younger = column(); // The one that is tried after it.
    this.doom = column(); // The node of its walk after which no tour was left.
    this.undoneAt = column();
    this.mistakes = []; // The nodes that are their own doom.
    this.index();
  }

  index() {
    let knight = NONE, failed = NONE;
    let placements = 0, skips = 0, deadEnds = 0, wasted = 0;
    for (let event = 0; event < this.length; event++) {
      const action = this.action(event);
      if (action === "undo") {
        if (failed === NONE) deadEnds++;
        this.subject[event] = failed = knight;
        this.undoneAt[knight] = event;
        knight = this.parent[knight];
      } else {
        this.addNode(event, knight, failed);
        if (action === "skip") {
          skips++;
          failed = event;
        } else {
          placements++;
          if (this.doom[event] !== NONE) wasted++;
          knight = event;
          failed = NONE;
        }
      }
      this.knight[event] = knight;
      this.placements[event] = placements;
      this.skips[event] = skips;
      this.deadEnds[event] = deadEnds;
      this.wasted[event] = wasted;
    }
  }

  addNode(node, parent, elder) {
    const isStart = parent === NONE;
    this.subject[node] = node;
    this.parent[node] = parent;
    this.elder[node] = elder;
    if (elder !== NONE) this.younger[elder] = node;
    this.step[node] = isStart ? 1 : this.step[parent] + 1;
    if (isStart) {
      this.square[node] = this.trace.start;
    } else {
      const [down, across] = this.trace.moves[this.trace.letters.indexOf(this.trace.events[node].toLowerCase())];
      this.square[node] = this.square[parent] + down * this.trace.cols + across;
    }
    if (!isStart && this.doom[parent] !== NONE) {
      this.doom[node] = this.doom[parent];
    } else if (this.reason(node)) {
      this.doom[node] = node;
      this.mistakes.push(node);
    }
  }

  action(event) {
    const letter = this.trace.events[event];
    return letter === "-" ? "undo" : this.trace.letters.includes(letter) ? "place" : "skip";
  }

  // Why no tour is left after a node whose parent was not doomed, or undefined if one may be.
  reason(node) {
    return this.trace.dooms[`${this.step[node]}:${this.square[node]}`];
  }

  // The squares of a node and of those that follow it by `links`, which is `elder` or `younger`.
  siblings(node, links) {
    const squares = [];
    for (; node !== NONE; node = links[node]) squares.push(this.square[node]);
    return squares;
  }

  depth(event) {
    return this.knight[event] === NONE ? 0 : this.step[this.knight[event]];
  }

  // How much of the walk is not doomed.
  soundDepth(event) {
    const knight = this.knight[event];
    return knight === NONE || this.doom[knight] === NONE ? this.depth(event) : this.step[this.doom[knight]] - 1;
  }

  endsClosed() {
    const { ending, start } = this.trace;
    return ending === "tour" && this.freeSquares >= 3 && this.neighbours(start).includes(this.square.at(-1));
  }

  name(square) {
    return squareName(this.trace, square);
  }

  // The free squares a move away, in the move order.
  neighbours(square) {
    return squaresAround(this.trace, this.trace.moves, square);
  }
}

// The state of the search just after an event.
class Moment {
  constructor(timeline, event) {
    this.timeline = timeline;
    this.event = event;
    this.action = timeline.action(event);
    this.subject = timeline.subject[event];
    this.isLast = event === timeline.length - 1;
    this.isTour = this.isLast && timeline.trace.ending === "tour";

    this.nodes = [];
    for (let node = timeline.knight[event]; node !== NONE; node = timeline.parent[node]) this.nodes.push(node);
    this.nodes.reverse();
    this.walk = this.nodes.map((node) => timeline.square[node]);
    this.depth = this.walk.length;
    this.stepOn = new Int32Array(timeline.trace.squares.length); // By square, and 0 where it is vacant.
    this.walk.forEach((square, index) => (this.stepOn[square] = index + 1));

    // The doom of the walk, or that of the move which has just been undone or skipped.
    this.doom = timeline.doom[this.subject];
    this.isDoomed = this.depth > 0 && timeline.doom[this.nodes.at(-1)] !== NONE;
    this.hasNoTour = timeline.doom[0] !== NONE;
    this.isProvedSound = !this.hasNoTour && this.depth <= timeline.trace.sound && !this.isDoomed;
    this.choices = this.depth ? this.choicesAt(this.depth) : { failed: [], untried: [] };
    this.isDeadEnd = this.action === "place" && !this.isTour && !this.choices.untried.length;
  }

  // The moves from a step of the walk: those that failed, the one taken if any, and those still to try.
  // These come in the order that the search takes them, as groups within which that is not known.
  choicesAt(step) {
    const { timeline } = this;
    const taken = this.nodes[step];
    const latest = taken ?? (this.action === "place" ? NONE : this.subject);
    const first = latest !== NONE ? timeline.younger[latest] : this.firstChild();
    const failed = timeline.siblings(taken === undefined ? latest : timeline.elder[taken], timeline.elder).reverse();
    const coming = timeline.siblings(first, timeline.younger);
    const inTrace = [...failed, this.walk[step], ...coming];
    const unreached = this.vacantAround(this.walk[step - 1], step).filter((square) => !inTrace.includes(square));
    const groups = [...coming.map((square) => [square]), ...this.ranked(unreached, step)];
    return { failed, taken: this.walk[step], groups, untried: groups.flat() };
  }

  firstChild() {
    return this.isLast || this.timeline.action(this.event + 1) === "undo" ? NONE : this.event + 1;
  }

  // Moves that the trace ends without trying. Only the search knows how it would break their ties.
  ranked(squares, step) {
    const { method, tiesByOrder } = this.timeline.trace;
    const rank = (square) => (method === "warnsdorff" ? this.onwardMoves(square, step) : 0);
    const ranks = [...new Set(squares.map(rank))].sort((one, other) => one - other);
    const groups = ranks.map((own) => squares.filter((square) => rank(square) === own));
    return tiesByOrder ? groups.flat().map((square) => [square]) : groups;
  }

  vacantAround(square, step) {
    return this.timeline.neighbours(square).filter((other) => !this.stepOn[other] || this.stepOn[other] > step);
  }

  onwardMoves(square, step) {
    return this.vacantAround(square, step).length;
  }
}
