"use strict";
(() => {
  // static/js/unpack.js
  var { gunzipSync, strFromU8, strToU8 } = (
    /** @type {any} */
    window.fflate
  );
  function unpack(packed) {
    return strFromU8(gunzipSync(strToU8(atob(packed), true)));
  }
  for (const holder of document.querySelectorAll("[data-packed]")) {
    holder.outerHTML = unpack(holder.getAttribute("data-packed") ?? "");
  }
  Object.assign(window, { loopwalkUnpack: unpack });
})();
