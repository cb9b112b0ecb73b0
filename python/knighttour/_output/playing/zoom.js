// Where the squares are too small for a finger, lets the board grow and scroll inside its stage.

// In pixels.
const TINY_SQUARE = 20;
const SMALL_SQUARE = 30;
const ZOOMED_SQUARE = 42;

class Zoom {
  constructor(stage, button, view) {
    this.stage = stage;
    this.button = button;
    this.view = view;
    this.aspect = view.aspect;
    this.isOn = false;
    const { width, height } = view.svg.viewBox.baseVal;
    stage.style.setProperty("--zoomed-width", `${(width * ZOOMED_SQUARE) / CELL}px`);
    stage.style.setProperty("--zoomed-height", `${(height * ZOOMED_SQUARE) / CELL}px`);
  }

  // The size without zoom, so that zooming never changes the layout that fitToScreen chooses.
  squareSize() {
    const { width, height } = this.view.svg.viewBox.baseVal;
    return CELL * Math.min(this.stage.offsetWidth / width, this.stage.offsetHeight / height);
  }

  offer() {
    this.button.hidden = !this.isOn && this.squareSize() >= SMALL_SQUARE;
  }

  // Whether a finger would miss its square.
  get isNeeded() {
    return !this.isOn && this.squareSize() < TINY_SQUARE && matchMedia("(pointer: coarse)").matches;
  }

  toggle() {
    if (this.button.hidden) return;
    this.isOn = !this.isOn;
    this.stage.classList.toggle("kt-zoomed", this.isOn);
    this.button.setAttribute("aria-pressed", this.isOn);
    this.offer();
  }

  centreOn(square) {
    const { stage } = this, [across, down] = this.pixelsTo(square);
    stage.scrollTo(across - stage.clientWidth / 2, down - stage.clientHeight / 2);
  }

  // Scrolls as little as shows each square in turn. So where not all fit, the last ones are in view.
  reveal(squares) {
    if (!this.isOn) return;
    const { stage } = this, margin = 0.75 * ZOOMED_SQUARE;
    const nearest = (scroll, pixel, room) => Math.min(pixel - margin, Math.max(scroll, pixel + margin - room));
    for (const square of squares) {
      const [across, down] = this.pixelsTo(square);
      stage.scrollLeft = nearest(stage.scrollLeft, across, stage.clientWidth);
      stage.scrollTop = nearest(stage.scrollTop, down, stage.clientHeight);
    }
  }

  // From the corner of the zoomed board to the centre of a square.
  pixelsTo(square) {
    const { x, y } = this.view.svg.viewBox.baseVal, [across, down] = this.view.centre(square);
    return [across - x, down - y].map((length) => (length * ZOOMED_SQUARE) / CELL);
  }
}
