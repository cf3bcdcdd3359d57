// A prediction is done once it has been made and run, right or wrong. It then stays unfolded.
// The page runs progress.js first, which marks what is done.

for (const prediction of document.querySelectorAll(".prediction")) {
  const rest = /** @type {HTMLDetailsElement} */ (prediction.nextElementSibling);
  if (prediction.matches(".done")) rest.open = true;

  const finish = () => {
    if (!rest.open || !prediction.querySelector(":checked")) return;
    prediction.toggleAttribute("data-solved", true);
    dispatchEvent(new Event("loopwalk:solved"));
  };
  prediction.addEventListener("change", finish);
  rest.addEventListener("toggle", finish);
}
