// Puts a moment into words.

const STEPS_LISTED = 5;
const MOVES_TOLD = 4;

function figure(number) {
  return number.toLocaleString("en");
}

function counted(number, noun) {
  return `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
}

function describeEvent(moment) {
  const { timeline, subject } = moment;
  const name = timeline.name(timeline.square[subject]), step = timeline.step[subject];
  if (moment.action === "skip") return `Skip ${name} as step ${step}.`;
  if (moment.action === "undo") {
    return moment.depth ? `Take step ${step} back from ${name}.` : `Take the start back from ${name}. The search is over.`;
  }
  const placed = `Place step ${step} on ${name}.`;
  if (moment.isTour) return `${placed} That is a tour!`;
  const isFull = moment.depth === timeline.freeSquares;
  const fault = isFull ? `The board is full, but the tour is not ${timeline.trace.closed ? "closed" : "open"}.` : "Dead end.";
  return [placed, moment.isDeadEnd && fault, moment.isLast && "The trace is cut off here."].filter(Boolean).join(" ");
}

// `leaving` gives the tense, such as "it left".
function describeReason(timeline, doom, leaving) {
  const reason = timeline.reason(doom);
  return reason.is_effect ? `${leaving} ${reason.words}` : reason.words;
}

// What Warnsdorff's rule goes by. On a large board, the squares are too small to show it.
function describeOnwardMoves(moment) {
  const { timeline, choices: { untried } } = moment;
  if (timeline.trace.method !== "warnsdorff" || !untried.length) return "";
  const moves = untried.map((square) => `${timeline.name(square)}\xa0has\xa0${moment.onwardMoves(square, moment.depth)}`);
  return ` Onward moves: ${moves.slice(0, MOVES_TOLD).join(", ")}${moves.length > MOVES_TOLD ? ", …" : "."}`;
}

function describeOutlook(moment) {
  const { timeline, doom } = moment;
  if (moment.isTour) return `Of ${counted(timeline.placements.at(-1), "placement")}, ${figure(timeline.wasted.at(-1))} were wasted.`;
  if (doom === NONE) {
    if (!moment.isProvedSound) return "The exact search could not tell whether this walk can be completed.";
    return `This walk can still be completed.${describeOnwardMoves(moment)}`;
  }
  const reason = (leaving) => describeReason(timeline, doom, leaving);
  if (moment.hasNoTour) return `${timeline.trace.noTour}: ${reason("that start leaves")}.`;
  if (moment.action === "skip") return `It would doom the walk: ${reason("it would leave")}.`;

  const wasted = counted(timeline.placements[moment.event] - timeline.placements[doom] + 1, "placement");
  const step = timeline.step[doom];
  const isExact = step <= timeline.trace.sound + 1;
  if (!moment.isDoomed) {
    return `${isExact ? "The search has recovered. " : ""}That move wasted ${wasted}: ${reason("it had left")}.`;
  }
  const when = `${isExact ? "Doomed by" : "Doomed at the latest by"} step ${step}, on ${timeline.name(timeline.square[doom])}`;
  return `${when}: ${reason(doom === moment.event ? "it leaves" : "it left")}. Wasted since: ${wasted}.`;
}

// The top of the recursion's stack, as markup.
function describeStack(moment) {
  const { timeline } = moment;
  let lines = "";
  for (let step = moment.depth; step > Math.max(0, moment.depth - STEPS_LISTED); step--) {
    const { failed, taken, groups } = moment.choicesAt(step);
    const onward = (square) => (timeline.trace.method === "warnsdorff" ? `<small>(${moment.onwardMoves(square, step)})</small>` : "");
    const move = (tag, square) => `<span><${tag}>${timeline.name(square)}</${tag}>${onward(square)}</span>`;
    const moves = [
      ...failed.map((square) => move("s", square)),
      ...(taken === undefined ? [] : [move("u", taken)]),
      ...groups.map((group) => group.map((square) => move("span", square)).join(" = ")),
    ];
    lines += `<b>${step}. ${timeline.name(moment.walk[step - 1])}</b><div>${moves.join(" ") || "no move"}</div>`;
  }
  return lines;
}
