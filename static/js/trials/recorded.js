// The trials of a real model's recording. They are all there, so only the dots need a script.

import { describeDot, moveAmongDots } from "./dots.js";

document.addEventListener("keydown", moveAmongDots);
document.addEventListener("pointerover", describeDot);
document.addEventListener("focusin", describeDot);
