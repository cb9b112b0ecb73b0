// Joins the buttons, the keys and the clock to the views, for each player on the page.

const SPEEDS = [1, 2, 4, 8, 15, 30, 100, 300, 1000, 10000, 100000]; // Events a second.
const FIRST_SPEED = 4;
const LONGEST_FRAME = 0.25; // Seconds. A tab that was hidden goes on from where it was.
const LEAPS = 50; // So many presses of Page Down cross the whole trace.

class Player {
  constructor(root, trace) {
    this.root = root;
    this.timeline = new Timeline(trace);
    const view = new BoardView(this.part("board"), trace);
    this.marks = new Marks(view, this.timeline);
    this.closeUp = new CloseUp(view, trace.moves);
    this.charts = new Charts(this.part("overview"), this.part("recent"), this.timeline);
    this.frame = null; // The animation frame that is awaited, while it plays.

    this.part("key").innerHTML = keyToMarks(this.timeline);
    this.part("close-up").hidden = !this.closeUp.isUseful;
    this.part("onward").hidden = trace.method !== "warnsdorff";
    this.part("tied").hidden = trace.tiesByOrder;
    this.part("slider").max = this.timeline.length - 1;
    this.part("speed").append(...SPEEDS.map((speed) => new Option(`${figure(speed)}/s`, speed)));
    this.part("speed").value = FIRST_SPEED;
    const unused = trace.method === "pruned" ? "deadEnds" : "skips";
    root.querySelector(`[data-count="${unused}"]`).parentElement.remove();
    this.listen();
    this.show(0);
    this.refit = fitToScreen(root, view);
  }

  part(name) {
    return this.root.querySelector(`.kt-${name}`);
  }

  listen() {
    for (const button of this.root.querySelectorAll("button")) {
      button.addEventListener("click", () => this.perform(button.dataset.do));
    }
    this.part("slider").addEventListener("input", ({ target }) => this.goTo(target.valueAsNumber));
    this.charts.onPick(this.part("scrubber"), (event) => this.goTo(event));
    listenToKeys(this.root, (command) => this.perform(command));
  }

  perform(command) {
    const speed = this.part("speed");
    if (command === "play") {
      if (this.frame === null) this.play();
      else this.pause();
    } else if (command === "closeUp") {
      this.part("close-up").setAttribute("aria-pressed", this.closeUp.toggle());
      this.show(this.moment.event);
      this.refit();
    } else if (command === "faster") {
      speed.selectedIndex = Math.min(speed.selectedIndex + 1, SPEEDS.length - 1);
    } else if (command === "slower") {
      speed.selectedIndex = Math.max(speed.selectedIndex - 1, 0);
    } else {
      const target = this.targets()[command];
      if (target !== NONE) this.goTo(target);
    }
  }

  // The event that each command leads to, or NONE.
  targets() {
    const { timeline } = this, { event, doom, isDoomed } = this.moment;
    const last = timeline.length - 1, leap = Math.ceil(timeline.length / LEAPS);
    return {
      first: 0,
      last,
      back: Math.max(0, event - 1),
      forward: Math.min(last, event + 1),
      leapBack: Math.max(0, event - leap),
      leapForward: Math.min(last, event + leap),
      doom,
      recover: isDoomed ? timeline.undoneAt[doom] : NONE,
      previous: timeline.mistakes.filter((node) => node < event).at(-1) ?? NONE,
      next: timeline.mistakes.find((node) => node > event) ?? NONE,
    };
  }

  play() {
    if (this.moment.isLast) this.show(0);
    let then = null, due = 0;
    const tick = (now) => {
      due += Math.min((now - (then ?? now)) / 1000, LONGEST_FRAME) * this.part("speed").value;
      then = now;
      if (due >= 1) this.show(this.moment.event + Math.floor(due));
      due %= 1;
      if (this.moment.isLast || !this.root.isConnected) this.pause();
      else this.frame = requestAnimationFrame(tick);
    };
    this.frame = requestAnimationFrame(tick);
    this.part("play").textContent = "Pause";
    this.part("story").setAttribute("aria-live", "off"); // A screen reader could not keep up.
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    this.part("play").textContent = "Play";
    this.part("story").setAttribute("aria-live", "polite");
  }

  goTo(event) {
    this.pause();
    this.show(event);
  }

  show(wanted) {
    const { timeline } = this;
    const event = Math.max(0, Math.min(wanted, timeline.length - 1));
    const moment = (this.moment = new Moment(timeline, event));
    this.closeUp.follow(moment.walk.at(-1) ?? timeline.trace.start);
    this.marks.show(moment);
    this.charts.show(moment);
    this.part("slider").value = event;
    this.part("position").textContent = `event ${figure(event + 1)} of ${figure(timeline.length)}`;
    this.part("event").textContent = describeEvent(moment);
    this.part("outlook").textContent = describeOutlook(moment);
    this.part("story").classList.toggle("kt-bad", moment.isDoomed || moment.hasNoTour);
    this.part("story").classList.toggle("kt-unsure", !moment.isProvedSound);
    this.part("stack").innerHTML = describeStack(moment);

    const counts = {
      depth: moment.depth,
      placements: timeline.placements[event],
      undos: timeline.placements[event] - moment.depth,
      skips: timeline.skips[event],
      deadEnds: timeline.deadEnds[event] + (moment.isDeadEnd ? 1 : 0),
      wasted: timeline.wasted[event],
    };
    for (const counter of this.root.querySelectorAll("[data-count]")) {
      counter.textContent = figure(counts[counter.dataset.count]);
    }
    // A button that was really disabled would lose the keyboard's focus.
    const targets = this.targets();
    for (const button of this.root.querySelectorAll("button")) {
      button.setAttribute("aria-disabled", [NONE, event].includes(targets[button.dataset.do]));
    }
  }
}

startApps("player", (root, trace) => new Player(root, trace));
