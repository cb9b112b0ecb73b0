// The depth over time. The part of the walk that can be completed is filled dark, and the doomed part pale.

const MOST_COLUMNS = 600;
const RECENT_EVENTS = 60;
const RECENT_DEPTHS = 24;
const LEAST_DRAG = 8; // Pixels.

// Draws the events from `first` up to `end`, in room for `span` of them. A column may stand for many.
function drawDepths(svg, timeline, first, end, span) {
  const columns = Math.min(span, MOST_COLUMNS);
  const top = timeline.freeSquares;
  let depth = "", sound = "", column = 0;
  for (let event = first; event < end; column++) {
    const stop = Math.min(end, first + Math.ceil(((column + 1) * span) / columns));
    let deepest = 0, soundest = 0;
    for (; event < stop; event++) {
      deepest = Math.max(deepest, timeline.depth(event));
      soundest = Math.max(soundest, timeline.soundDepth(event));
    }
    depth += `V${top - deepest}h1`;
    sound += `V${top - soundest}h1`;
  }
  svg.setAttribute("viewBox", `0 0 ${columns} ${top}`);
  svg.innerHTML =
    `<path class="kt-wasted" d="M0 ${top}${depth}V${top}z"/><path class="kt-depth" d="M0 ${top}${depth}"/>` +
    `<path class="kt-sound" d="M0 ${top}${sound}V${top}z"/><path class="kt-now"/>`;
}

class Charts {
  constructor(overview, recent, timeline) {
    Object.assign(this, { overview, recent, timeline, deepestShown: 0 });
    drawDepths(overview, timeline, 0, timeline.length, timeline.length);
  }

  show({ event }) {
    const { width, height } = this.overview.viewBox.baseVal;
    const x = (width * (event + 0.5)) / this.timeline.length;
    this.overview.lastElementChild.setAttribute("d", `M${x} 0V${height}`);

    const first = Math.max(0, event + 1 - RECENT_EVENTS), { freeSquares } = this.timeline;
    drawDepths(this.recent, this.timeline, first, event + 1, RECENT_EVENTS);
    // The window moves only when a depth is about to leave it, so that the picture does not shake.
    const depths = Math.min(RECENT_DEPTHS, freeSquares), depth = this.timeline.depth(event);
    let deepest = depth;
    for (let past = first; past < event; past++) deepest = Math.max(deepest, this.timeline.depth(past));
    this.deepestShown = Math.min(Math.max(this.deepestShown, deepest + 1, depths), depth - 2 + depths, freeSquares);
    this.recent.setAttribute("viewBox", `0 ${freeSquares - Math.max(this.deepestShown, depths)} ${RECENT_EVENTS} ${depths}`);
  }

  // A finger that comes down may mean to scroll. So it picks an event only by a tap, or by a drag sideways.
  onPick(area, pick) {
    let down = null, isDragging = false;
    area.addEventListener("pointerdown", (pointer) => {
      if (pointer.button !== 0) return;
      down = pointer;
      isDragging = pointer.pointerType === "mouse";
      area.setPointerCapture(pointer.pointerId);
    });
    area.addEventListener("pointermove", (pointer) => {
      if (!down) return;
      const across = Math.abs(pointer.clientX - down.clientX), along = Math.abs(pointer.clientY - down.clientY);
      isDragging ||= across > Math.max(LEAST_DRAG, along);
      if (isDragging) pick(this.eventUnder(pointer));
    });
    area.addEventListener("lostpointercapture", () => (down = null));
    area.addEventListener("click", (click) => pick(this.eventUnder(click)));
  }

  eventUnder(pointer) {
    const { left, width } = this.overview.getBoundingClientRect();
    return Math.floor(((pointer.clientX - left) / width) * this.timeline.length);
  }
}
