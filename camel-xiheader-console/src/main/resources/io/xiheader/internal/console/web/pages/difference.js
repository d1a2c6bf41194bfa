// Shows how two texts differ.

import { h } from "../lib/dom.js";
import { muted } from "../lib/parts.js";

const CONTEXT = 2;
const MOST_PAIRS = 1000000;

/** Lines, and the elements of XML that stands on one line. */
const pieces = (text) => text.split(/\r?\n|(?<=>)(?=<)/);

/** Pairs of a sign and a piece, by the longest run that both have. If that takes too long to find, all has changed. */
function align(old, next) {
  if (old.length * next.length > MOST_PAIRS) {
    return [...old.map((piece) => ["-", piece]), ...next.map((piece) => ["+", piece])];
  }
  const common = Array.from({ length: old.length + 1 }, () => new Uint16Array(next.length + 1));
  for (let i = old.length - 1; i >= 0; i--) {
    for (let j = next.length - 1; j >= 0; j--) {
      common[i][j] = old[i] === next[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  const steps = [];
  for (let i = 0, j = 0; i < old.length || j < next.length; ) {
    if (old[i] === next[j]) {
      steps.push([" ", old[i++]]);
      j++;
    } else if (j === next.length || (i < old.length && common[i + 1][j] >= common[i][j + 1])) {
      steps.push(["-", old[i++]]);
    } else {
      steps.push(["+", next[j++]]);
    }
  }
  return steps;
}

function compare(old, next) {
  const shorter = Math.min(old.length, next.length);
  let start = 0;
  while (start < shorter && old[start] === next[start]) {
    start++;
  }
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === next.at(-1 - end)) {
    end++;
  }
  const same = (part) => part.map((piece) => [" ", piece]);
  return [
    ...same(old.slice(0, start)),
    ...align(old.slice(start, old.length - end), next.slice(start, next.length - end)),
    ...same(old.slice(old.length - end)),
  ];
}

/** Each of the two is a document's start, as the API gives it: its text, and whether that is complete. */
export function difference(old, next) {
  if (typeof old.text !== "string" || typeof next.text !== "string") {
    return muted("The documents cannot be compared as text.");
  }
  const steps = compare(pieces(old.text), pieces(next.text));
  const shown = (index) =>
    steps.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(([sign]) => sign !== " ");
  const lines = steps.map(([sign, piece], index) => {
    if (!shown(index)) {
      return index > 0 && shown(index - 1) && "  …\n";
    }
    return h({ "-": "del", "+": "ins" }[sign] ?? "span", {}, `${sign} ${piece}\n`);
  });
  return [
    lines.some(Boolean)
      ? h("pre", { tabindex: 0, role: "region", "aria-label": "The difference" }, lines)
      : muted("The texts do not differ."),
    !(old.complete && next.complete) && muted("Only the documents' first 65,536 characters are compared."),
  ];
}
