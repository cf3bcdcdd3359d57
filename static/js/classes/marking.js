// Has the points ready to be typed over. The autofocus attribute would scroll past the answer.

const points = document.querySelector("#marking[data-ready] [name=points]");
if (points instanceof HTMLInputElement) {
  points.focus({ preventScroll: true });
  points.select();
}
