// The row of all numbers, which shows the one in hand and those that are placed.

class Tray {
  constructor(element, lastStep) {
    // The keyboard has digits, + and - instead, so these are no stops of the Tab key.
    const button = (_, index) => `<button type="button" tabindex="-1" data-step="${index + 1}">${index + 1}</button>`;
    element.innerHTML = Array.from({ length: lastStep }, button).join("");
    this.element = element;
    this.buttons = [...element.children];
    this.stepInHand = EMPTY;
  }

  show({ game, hand }) {
    this.buttons.forEach((button, index) => {
      const step = index + 1;
      button.classList.toggle("kt-placed", game.isPlaced(step));
      button.classList.toggle("kt-primary", step === hand.step);
      update(button, "aria-current", String(step === hand.step));
      update(button, "aria-label", game.isPlaced(step) ? `${step}, placed` : String(step));
    });
    if (hand.step === this.stepInHand) return;
    this.stepInHand = hand.step;
    this.centre();
  }

  centre() {
    if (this.stepInHand === EMPTY) return;
    const { element } = this, button = this.buttons[this.stepInHand - 1];
    element.scrollTo(
      button.offsetLeft - (element.clientWidth - button.offsetWidth) / 2,
      button.offsetTop - (element.clientHeight - button.offsetHeight) / 2,
    );
  }
}
