// On a sitting's page: mark the words of the search that led here, or say that the passage is gone.
"use strict";

if (location.hash) {
  const place = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  const wanted = hansard.words(new URLSearchParams(location.search).get("q") ?? "");
  document.getElementById("revised").hidden = place !== null;
  for (const paragraph of (wanted.length && place?.closest(".turn")?.querySelectorAll(".said")) || []) {
    paragraph.replaceChildren(...hansard.marked(paragraph.textContent, wanted));
  }
}
