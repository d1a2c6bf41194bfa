// Builds elements. Strings only ever become text nodes, so nothing from a message can become markup.

import { isPressed } from "./pointer.js";

const SVG = "http://www.w3.org/2000/svg";

const present = (children) =>
  children.flat(Infinity).filter((child) => child !== false && child !== null && child !== undefined && child !== "");

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), value);
    } else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  element.append(...present(children));
  return element;
}

export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS(SVG, tag), attributes, children);

const identity = (element) =>
  element.dataset.key ?? element.getAttribute("href") ?? element.ariaLabel ?? element.textContent;

const controlsOf = (container) => [...container.querySelectorAll("a, button:enabled, [tabindex]")];

/** Where the focus may go, best first: the same control, or a link nearby. Another row's button would be a trap. */
function heirs(container, focused) {
  const links = [...container.querySelectorAll("a")];
  const row = focused.closest("tr, .notice") ?? focused;
  const before = (link) => row.compareDocumentPosition(link) === Node.DOCUMENT_POSITION_PRECEDING;
  return [focused, ...links.filter((link) => !before(link)), ...links.filter(before).reverse()].map(identity);
}

const postponed = new Map();

/** Replaces the children. The keyboard's focus stays on the same control, or near its place. */
export function fill(container, ...children) {
  const focused = document.activeElement;
  const wanted = container.contains(focused) && focused !== container && heirs(container, focused);
  postponed.delete(container);
  container.replaceChildren(...present(children));
  if (wanted) {
    const controls = new Map(
      controlsOf(container)
        .reverse()
        .map((control) => [identity(control), control]),
    );
    const heir = controls.get(wanted.find((name) => controls.has(name)));
    (heir ?? document.querySelector("h1"))?.focus({ preventScroll: true });
  }
}

/**
 * As fill, but leaves the page alone when nothing has changed, so that selected text stays selected; and waits while a
 * control is pressed.
 */
export function refresh(container, ...children) {
  const next = present(children);
  const old = container.childNodes;
  if (isPressed()) {
    postponed.set(container, next);
  } else if (next.length !== old.length || next.some((child, index) => !old[index].isEqualNode(child))) {
    fill(container, next);
  }
}

addEventListener("pointerfree", () => {
  const due = [...postponed];
  postponed.clear();
  for (const [container, children] of due) {
    refresh(container, children);
  }
});
