// Keeps the lab's controls where a student expects them, while results come and go above them.

let press = Promise.resolve();

/** Resolves when no control of the lab is held down. A swap before then would lose the click. */
export function released() {
  return press;
}

/** @param {Element | null | undefined} field */
function showField(field) {
  field?.closest(".lab .control, .lab .field-error")?.scrollIntoView({ block: "nearest" });
}

/**
 * Brings the field in use, or a refused one with its reason, out from under the "Run it" bar.
 * @param {Element} root
 */
export function showRefusal(root) {
  const error = root.querySelector(".lab form .field-error");
  showField(root.querySelector(".lab .control:focus-within") ?? error);
}

/**
 * A morph replaces the text of a result that has changed, even with a lie half written over it.
 * Call this as a fetch starts, and what it returns afterwards.
 * @param {Element} root
 */
export function keepLies(root) {
  /** @type {Map<HTMLTextAreaElement, string>} */
  const typed = new Map();
  /** @param {Event} event */
  const note = ({ target }) => target instanceof HTMLTextAreaElement && typed.set(target, target.value);
  root.addEventListener("input", note);
  return () => {
    root.removeEventListener("input", note);
    for (const [box, text] of typed) if (box.value !== text) box.value = text;
  };
}

addEventListener("pointerdown", ({ target, button }) => {
  const pressable = ".lab :is(button, summary, label, a, [type=checkbox])";
  if (button !== 0 || !(target instanceof Element) || !target.closest(pressable)) return;
  if (target.matches("select")) return; // its menu takes the release
  press = new Promise((done) => {
    const afterClick = () => setTimeout(done);
    addEventListener("pointerup", afterClick, { once: true });
    addEventListener("pointercancel", afterClick, { once: true });
  });
});

// A field with the focus is left as it was typed, but after Back it must show the earlier value.
addEventListener("popstate", () => {
  const field = document.querySelector(".lab input:focus");
  if (!(field instanceof HTMLInputElement)) return;
  field.value = field.defaultValue; // or leaving it would send what was half typed
  field.blur();
});

addEventListener("keyup", ({ key }) => {
  if (key === "Tab") showField(document.activeElement);
});

// The button is also the form's default, so Enter in any other field must still get through.
addEventListener("click", (event) => {
  const fields = event.target instanceof Element && event.target.closest("#fault-add")?.parentElement;
  if (!fields || !(event.detail || fields.matches(":focus-within"))) return;
  const choice = fields.querySelector("select");
  if (!choice || choice.value) return;
  event.preventDefault();
  choice.setCustomValidity("Choose what to break.");
  choice.reportValidity();
  for (const type of ["input", "blur"]) {
    choice.addEventListener(type, () => choice.setCustomValidity(""), { once: true });
  }
});
