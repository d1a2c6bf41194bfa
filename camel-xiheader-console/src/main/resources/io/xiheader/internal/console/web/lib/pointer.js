// Makes a press mean the control that the user saw.

const CONTROLS = "a, button, summary";
const DOUBLE_CLICK = { millis: 500, pixels: 8 };

let lastClick = null;
let pressed = false;

/** While a control is pressed, nothing may move or replace it. The event "pointerfree" follows. */
export const isPressed = () => pressed;

function release() {
  if (pressed) {
    // Not before the click, which follows the release.
    setTimeout(() => {
      pressed = false;
      dispatchEvent(new Event("pointerfree"));
    });
  }
}

const repeats = (click) =>
  click.detail > 1 ||
  (lastClick !== null &&
    click.timeStamp - lastClick.timeStamp < DOUBLE_CLICK.millis &&
    Math.hypot(click.clientX - lastClick.clientX, click.clientY - lastClick.clientY) < DOUBLE_CLICK.pixels);

// The first half of a double click may have put another control under the pointer.
function ignoreSecondClick(click) {
  const byPointer = click.detail > 0;
  if (byPointer && click.target.closest(CONTROLS)) {
    if (repeats(click)) {
      click.preventDefault();
      click.stopPropagation();
    }
    lastClick = click;
  }
}

addEventListener("click", ignoreSecondClick, { capture: true });
addEventListener(
  "keydown",
  (key) => key.repeat && key.key === "Enter" && key.target.closest(CONTROLS) && key.preventDefault(),
);
addEventListener("pointerdown", (press) => {
  pressed = press.button === 0 && press.target.closest(CONTROLS) !== null;
});
for (const end of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(end, release);
}
