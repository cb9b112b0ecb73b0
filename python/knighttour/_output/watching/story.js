// Puts a moment into words.

const STEPS_LISTED = 5;

function figure(number) {
  return number.toLocaleString("en");
}

function counted(number, noun) {
  return `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
}

function describeEnding(timeline) {
  const { ending, whole } = timeline.trace;
  const placements = counted(timeline.placements.at(-1), "placement");
  if (ending === "tour") return `The search finds a tour in ${placements}.`;
  if (ending === "no tour") return `The search ends after ${placements}: there is no tour.`;
  return `This trace was cut off after ${placements}.` + (whole ? ` The whole search makes ${whole}.` : "");
}

function describeEvent(moment) {
  const { timeline, subject } = moment;
  const name = timeline.name(timeline.square[subject]), step = timeline.step[subject];
  if (moment.action === "skip") return `Skip ${name} as step ${step}.`;
  if (moment.action === "undo") {
    return moment.depth ? `Take step ${step} back from ${name}.` : `Take the start back from ${name}. There is no tour.`;
  }
  const placed = `Place step ${step} on ${name}.`;
  if (moment.isTour) return `${placed} That is a tour!`;
  const isFull = moment.depth === timeline.freeSquares;
  const fault = isFull ? `The board is full, but the tour is not ${timeline.trace.closed ? "closed" : "open"}.` : "Dead end.";
  return [placed, moment.isDeadEnd && fault, moment.isLast && "The trace is cut off here."].filter(Boolean).join(" ");
}

function describeOutlook(moment) {
  const { timeline, doom } = moment;
  if (moment.isTour) return `Of ${counted(timeline.placements.at(-1), "placement")}, ${figure(timeline.wasted.at(-1))} were wasted.`;
  if (doom === NONE) {
    const isProved = moment.depth <= timeline.trace.sound;
    return isProved ? "This walk can still be completed." : "The exact search could not tell whether this walk can be completed.";
  }
  const { words } = timeline.reason(doom);
  if (moment.action === "skip") {
    return timeline.step[doom] === 1 ? `No tour starts here: ${words}.` : `It would doom the walk: ${words}.`;
  }
  const wasted = counted(timeline.placements[moment.event] - timeline.placements[doom] + 1, "placement");
  const step = timeline.step[doom];
  const isExact = step <= timeline.trace.sound + 1;
  if (!moment.isDoomed && step > 1) {
    const recovery = isExact ? "The search has recovered. " : "";
    return `${recovery}That move wasted ${wasted}, because ${words}.`;
  }
  if (step === 1) return `Doomed from the start: ${words}. Wasted so far: ${wasted}.`;
  const when = `${isExact ? "Doomed by" : "Doomed at the latest by"} step ${step}, on ${timeline.name(timeline.square[doom])}`;
  const future = timeline.undoneAt[doom] === NONE ? " The trace ends before the search recovers." : "";
  return `${when}: ${words}. Wasted since: ${wasted}.${future}`;
}

// The top of the recursion's stack, as markup.
function describeStack(moment) {
  const name = (square) => moment.timeline.name(square);
  let lines = "";
  for (let step = moment.depth; step > Math.max(0, moment.depth - STEPS_LISTED); step--) {
    const { failed, taken, untried } = moment.choicesAt(step);
    const moves = [
      ...failed.map((square) => `<s>${name(square)}</s>`),
      ...(taken === undefined ? [] : [`<u>${name(taken)}</u>`]),
      ...untried.map(name),
    ];
    lines += `<div><b>${step}. ${name(moment.walk[step - 1])}</b> ${moves.join(" ") || "no move"}</div>`;
  }
  return lines;
}
