// The parts that pages are made of.

import { fill, h } from "./dom.js";
import { dateTime, words } from "./format.js";

const TONES = {
  waiting: "info",
  delivering: "info",
  delayed: "info",
  held: "warn",
  retrying: "warn",
  failed: "bad",
  expired: "bad",
  conflict: "warn",
  delivered: "good",
  forwarded: "plain",
  cancelled: "plain",
  refused: "bad",
  "call-failed": "bad",
  answered: "good",
};

export const STATUSES = Object.keys(TONES);

export const badge = (text, tone) => h("span", { class: `badge ${tone}` }, text);

export const statusBadge = (status) => badge(status, TONES[status]);

export const priorityBadge = (priority) => badge(priority, priority);

export const muted = (...text) => h("span", { class: "muted" }, text);

export const time = (instant) => h("time", { class: "tight", datetime: instant, title: instant }, dateTime(instant));

export const notice = (tone, ...content) =>
  h(
    "div",
    { class: `notice ${tone}` },
    content.map((part) => (typeof part === "string" ? h("p", {}, part) : part)),
  );

export function failure(error, ...more) {
  const box = notice("bad failure", error.message, ...more.filter(Boolean));
  box.role = "alert";
  return box;
}

export const empty = (...text) => h("p", { class: "empty" }, text);

export const heading = (title, ...tools) =>
  h("div", { class: "row" }, h("h1", { class: "grow", tabindex: -1 }, title), tools);

export const card = (title, ...content) => h("section", { class: "card" }, h("h2", {}, title), content);

export const field = (label, control, ...more) => h("label", { class: "field" }, h("span", {}, label), control, more);

export const messagesLink = (filter) => `#/messages?${new URLSearchParams(filter)}`;

/** Pairs of a label and a value; those without a value are left out. */
export const facts = (pairs) =>
  h(
    "dl",
    { class: "facts" },
    pairs.filter(([, value]) => value).map(([label, value]) => [h("dt", {}, label), h("dd", {}, value)]),
  );

export function chips(match) {
  const entries = Object.entries(match);
  return h(
    "span",
    { class: "chips" },
    entries.length === 0
      ? muted("every message")
      : entries.map(([key, value]) => h("span", { class: "chip" }, muted(words(key)), " ", value || '""')),
  );
}

/** Lets a long name such as SI_PurchaseOrder_Out break between its words. */
const breakable = (content) =>
  typeof content === "string" && content.length > 12 && content.length < 200
    ? content.split(/(?<=[_/])|(?<=[a-z])(?=[A-Z])/).map((word, index) => [index > 0 && h("wbr"), word])
    : content;

/** A column is { title, cell, class }; one whose title is only for screen readers says unseen. */
export function table(columns, rows, rowClass = () => null) {
  const cell = (column, row) => {
    const content = h("div", {}, breakable(column.cell(row)));
    return h(
      "td",
      { class: column.class, "data-label": column.unseen ? "" : column.title },
      content.hasChildNodes() && content,
    );
  };
  return h(
    "div",
    { class: "scroll" },
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          columns.map((column) =>
            h(
              "th",
              { scope: "col", class: column.class },
              h("span", { class: column.unseen && "unseen" }, column.title),
            ),
          ),
        ),
      ),
      h(
        "tbody",
        {},
        rows.map((row) =>
          h(
            "tr",
            { class: rowClass(row) },
            columns.map((column) => cell(column, row)),
          ),
        ),
      ),
    ),
  );
}

let toastTimer;

export function toast(text, tone = "good") {
  const element = document.getElementById("toast");
  element.className = tone;
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), tone === "good" ? 5000 : 12000);
}

const running = new Set();

/** Runs an action once at a time. The control is not disabled meanwhile, since that would drop the focus. */
async function once(control, action, onError) {
  // By name, since a refresh may replace the control while its action runs.
  const name = control.closest("dialog, form")
    ? control
    : `${location.hash} ${control.ariaLabel ?? control.textContent}`;
  if (running.has(name)) {
    return;
  }
  running.add(name);
  control.ariaBusy = "true";
  try {
    await action();
  } catch (error) {
    onError(error);
  } finally {
    running.delete(name);
    control.ariaBusy = null;
  }
}

export const button = (label, action, attributes = {}) =>
  h(
    "button",
    {
      type: "button",
      onclick: (event) => once(event.currentTarget, action, (error) => toast(error.message, "bad")),
      ...attributes,
    },
    label,
  );

/** A form whose failures are shown above its last part, which holds its buttons. */
export function form(attributes, action, ...content) {
  const problem = h("div", { class: "slot" });
  const element = h("form", attributes, content.slice(0, -1), problem, content.at(-1));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    fill(problem);
    const values = Object.fromEntries(new FormData(element));
    once(
      element.querySelector("[type=submit]"),
      () => action(values),
      (error) => fill(problem, failure(error)),
    );
  });
  return element;
}

export const submit = (label) => h("button", { type: "submit", class: "primary" }, label);
