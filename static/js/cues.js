// Shows any step of a run that the server has drawn once. The twin of stage/cues.py.

export class Drawing {
  constructor(root) {
    const all = (selector) => [...root.querySelectorAll(selector)];
    this.frames = JSON.parse(root.querySelector('script[type="application/json"]').textContent);
    // A long run comes a window at a time: see stage/window.py.
    [this.first, this.low, this.high] = (root.dataset.window ?? "0 0 Infinity").split(" ").map(Number);
    this.cues = all("[data-at]").map((element) => ({
      element,
      changes: element.dataset.at.split("|").map((change) => change.split(":")),
    }));
    this.texts = all("[data-text]");
    this.attributes = all("[data-set]");
    this.pulses = all(".pulse");
  }

  frame(step) {
    return this.frames[step - this.first];
  }

  show(step) {
    for (const { element, changes } of this.cues) {
      const state = changes.findLast(([from]) => from <= step)?.[1] ?? "";
      if ("says" in element.dataset) setText(element, state);
      else if (element.dataset.state !== state) element.dataset.state = state;
    }
    const frame = this.frame(step);
    for (const element of this.texts) setText(element, frame[element.dataset.text]);
    for (const element of this.attributes) {
      const [name, key] = element.dataset.set.split(":");
      element.setAttribute(name, frame[key]);
    }
    // A message that goes the same way twice running travels twice.
    for (const animation of this.pulses.flatMap((pulse) => pulse.getAnimations())) {
      animation.currentTime = 0;
    }
  }
}

export function setText(element, text) {
  if (element.textContent === text) return;
  // Replacing the node would have the browser test every :has() above it again.
  if (element.childNodes.length === 1 && element.firstChild instanceof Text) element.firstChild.data = text;
  else element.textContent = text;
}

export function showPlaying(button, playing) {
  button.querySelector("use").setAttribute("href", playing ? "#i-pause" : "#i-play");
  setText(button.querySelector("span"), playing ? "Pause" : "Play");
}

let retry;

// Browsers ration history updates, by ignoring or throwing; so the last one is made sure of.
export function keepAddress(url) {
  clearTimeout(retry);
  if (location.pathname + location.search === url.pathname + url.search) return;
  try {
    history.replaceState(null, "", url);
  } catch {
    // Tried again below.
  }
  retry = setTimeout(keepAddress, 400, url);
}

export function releaseAddress() {
  clearTimeout(retry);
}
