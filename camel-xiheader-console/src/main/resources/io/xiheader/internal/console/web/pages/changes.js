import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { empty, heading, muted, table, time } from "../lib/parts.js";

const LIMIT = 1000;

const COLUMNS = [
  { title: "When", cell: (change) => time(change.time) },
  { title: "Who", cell: (change) => change.user },
  { title: "Action", class: "tight", cell: (change) => change.action },
  { title: "Detail", class: "wrap", cell: (change) => change.detail },
];

export async function changesPage() {
  const { changes } = await get("changes", { limit: LIMIT });
  return [
    heading("Changes"),
    h(
      "section",
      { class: "card" },
      changes.length === 0
        ? empty("Nothing has been changed yet. Saved rules, restarts, cancellations and pauses are listed here.")
        : table(COLUMNS, changes),
      changes.length === LIMIT && muted("These are the newest changes. The server's log has the older ones."),
    ),
  ];
}
