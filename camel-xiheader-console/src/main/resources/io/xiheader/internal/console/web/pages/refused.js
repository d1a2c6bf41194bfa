// Who was turned away: refused messages, wrong passwords, and what the rules have ignored.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { card, empty, heading, muted, table, time } from "../lib/parts.js";

const REFUSALS = [
  { title: "Number", cell: ({ message }) => h("a", { href: `#/messages/${message.number}` }, message.number) },
  { title: "Arrived", cell: ({ message }) => time(message.accepted) },
  { title: "Sender", cell: ({ message }) => message.sender },
  { title: "Interface", cell: ({ message }) => message.interface },
  { title: "Login", cell: ({ origin }) => origin.login },
  { title: "Came from", class: "wrap", cell: ({ origin }) => origin.file || origin.address },
  { title: "Error", class: "wrap", cell: ({ message }) => message.error },
];

const COUNT = [
  { title: "Count", class: "number", cell: (row) => count(row.count) },
  { title: "First", cell: (row) => time(row.first) },
  { title: "Latest", cell: (row) => time(row.latest) },
];

const LOGINS = [
  { title: "At", cell: (row) => (row.console ? "console" : "server") },
  { title: "Login", cell: (row) => row.login || muted("an unknown name") },
  { title: "Address", cell: (row) => row.address || muted("many") },
  ...COUNT,
];

const IGNORED = [
  { title: "Sender", cell: (row) => row.sender },
  { title: "Interface", cell: (row) => row.interface },
  ...COUNT,
];

const listed = (columns, rows, none) => (rows.length === 0 ? empty(none) : table(columns, rows));

export async function refusedPage({ query }) {
  const filter = Object.fromEntries(query);
  const [{ refusals, next }, { wrongLogins, ignored }] = await Promise.all([get("refusals", filter), get("counts")]);
  return [
    heading("Refusals"),
    card(
      "Refused messages",
      listed(REFUSALS, refusals, "No message has been refused."),
      next && h("a", { href: `#/refusals?${new URLSearchParams({ ...filter, before: next })}` }, "Older refusals"),
    ),
    card("Wrong passwords", listed(LOGINS, wrongLogins, "No password has been wrong.")),
    card("Ignored by the rules", listed(IGNORED, ignored, "No message has been ignored.")),
  ];
}
