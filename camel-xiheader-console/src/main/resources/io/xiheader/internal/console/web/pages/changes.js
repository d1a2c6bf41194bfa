import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { dateTime } from "../lib/format.js";
import { empty, field, form, heading, submit, table, time } from "../lib/parts.js";

const PAGE = 100;
const TIMES = ["from", "until"];

export const CHANGE_COLUMNS = [
  { title: "When", cell: (change) => time(change.time) },
  { title: "Who", cell: (change) => change.user },
  { title: "Action", class: "tight", cell: (change) => change.action },
  { title: "Detail", class: "wrap", cell: (change) => change.detail },
];

export const changesLink = (filter) => `#/changes?${new URLSearchParams(filter)}`;

function filterForm(filter) {
  const text = (label, name) => field(label, h("input", { name, value: filter[name] }));
  const moment = (label, name) =>
    field(
      label,
      h("input", { name, type: "datetime-local", value: filter[name] && dateTime(filter[name]).slice(0, 16) }),
    );
  return form(
    { class: "card", role: "search" },
    (values) => {
      location.hash = changesLink(
        Object.entries(values)
          .filter(([, value]) => value.trim())
          .map(([key, value]) => [key, TIMES.includes(key) ? new Date(value).toISOString() : value.trim()]),
      );
    },
    h(
      "div",
      { class: "fields" },
      text("Who", "user"),
      text("Action", "action"),
      text("Detail contains", "text"),
      text("Message number", "message"),
      moment("From", "from"),
      moment("Before", "until"),
    ),
    h("div", { class: "row" }, submit("Search")),
  );
}

export async function changesPage({ query }) {
  const filter = Object.fromEntries(query);
  const { changes, next } = await get("changes", { ...filter, limit: PAGE });
  const none =
    Object.keys(filter).length === 0
      ? "Nothing has been changed yet. Changes of rules and messages, and who has read a payload, are listed here."
      : "No entry matches.";
  return [
    heading("Changes"),
    filterForm(filter),
    h(
      "section",
      { class: "card" },
      changes.length === 0 ? empty(none) : table(CHANGE_COLUMNS, changes),
      next && h("a", { href: changesLink({ ...filter, before: next }) }, "Older entries"),
    ),
  ];
}
