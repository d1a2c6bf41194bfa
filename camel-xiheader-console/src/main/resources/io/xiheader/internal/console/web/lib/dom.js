// Builds elements. Strings only ever become text nodes, so nothing from a message can become markup.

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

/** Replaces the children. The keyboard's focus stays on the same control, if there still is one. */
export function fill(container, ...children) {
  const focused =
    container.contains(document.activeElement) &&
    document.activeElement !== container &&
    identity(document.activeElement);
  container.replaceChildren(...present(children));
  if (focused) {
    const same = [...container.querySelectorAll("a, button:enabled, [tabindex]")].find(
      (control) => identity(control) === focused,
    );
    (same ?? document.querySelector("h1"))?.focus({ preventScroll: true });
  }
}

/** As fill, but leaves the page alone when nothing has changed, so that selected text stays selected. */
export function refresh(container, ...children) {
  const next = present(children);
  const old = container.childNodes;
  if (next.length !== old.length || next.some((child, index) => !old[index].isEqualNode(child))) {
    fill(container, next);
  }
}
