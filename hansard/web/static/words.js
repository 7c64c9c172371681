// Words as the index has them, and marking them in text. Only a published copy runs scripts.
"use strict";

const hansard = {
  words(text) {
    const plain = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
    return plain.toUpperCase().toLowerCase().replaceAll("ς", "σ").match(/[\p{L}\p{N}]+/gu) ?? [];
  },

  // The text in pieces, of which every second one is a word.
  pieces: (text) => text.split(/([\p{L}\p{N}\u0300-\u036f]+)/u),

  isWanted: (piece, wanted) => hansard.words(piece).some((word) => wanted.includes(word)),

  // Text only ever becomes text nodes, never markup.
  element(tag, properties, ...children) {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  },

  marked: (text, wanted) =>
    hansard.pieces(text).map((piece) => (hansard.isWanted(piece, wanted) ? hansard.element("mark", {}, piece) : piece)),
};
