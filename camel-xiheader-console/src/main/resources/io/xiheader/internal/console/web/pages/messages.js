import { get, isAdmin } from "../lib/api.js";
import { h, refresh } from "../lib/dom.js";
import { dateTime, instant, plural, words } from "../lib/format.js";
import { exactOffers, helpedField, loadHelp } from "../lib/input-help.js";
import { keepLive } from "../lib/live.js";
import {
  button,
  empty,
  field,
  form,
  heading,
  messagesLink,
  muted,
  priorityBadge,
  STATUSES,
  statusBadge,
  submit,
  table,
  time,
} from "../lib/parts.js";
import { repairButtons } from "../lib/repairs.js";
import { bulkButtons } from "./bulk.js";
import { messageLink } from "./mending.js";

const TIMES = ["from", "until"];
const PAGE = 50;
const LONGEST_PAGE = 1000;
/** These have a field only while the address sets them. */
const RARE = ["number", "queue"];

const STATUS_GROUPS = [
  ["", "any"],
  ["delivering,retrying,failed,expired", "in trouble"],
  ["waiting,delivering,delayed,held,retrying", "in the backlog"],
  ["failed,expired", "failed or expired"],
  ["refused,call-failed", "refused or call failed"],
];

const shownValue = (key, value) => (TIMES.includes(key) && instant(value) ? dateTime(instant(value)) : value);

const describe = (filter) => Object.entries(filter).map(([key, value]) => [words(key), shownValue(key, value)]);

function searchForm(filter, search) {
  const help = loadHelp();
  const text = (label, name, options) =>
    helpedField(label, { name, value: filter[name] }, options && help.then(options));
  const moment = (label, name) =>
    field(
      label,
      h("input", { name, type: "datetime-local", value: filter[name] && shownValue(name, filter[name]).slice(0, 16) }),
    );
  const statuses = new Map([...STATUS_GROUPS, ...STATUSES.map((status) => [status, status])]);
  if (filter.status && !statuses.has(filter.status)) {
    statuses.set(filter.status, filter.status);
  }
  const filterOf = (values) =>
    Object.fromEntries(
      Object.entries(values)
        .filter(([, value]) => value.trim())
        .map(([key, value]) => [key, TIMES.includes(key) ? new Date(value).toISOString() : value.trim()]),
    );
  const element = form(
    { class: "card", role: "search" },
    (values) => search(filterOf(values)),
    h(
      "div",
      { class: "fields" },
      text("Search key, such as an order number", "find"),
      text("Message id, or its start", "id"),
      text("Sender", "sender", ({ senders }) => senders.map((value) => ({ value }))),
      text("Receiver", "receiver", ({ receivers }) => receivers.map((value) => ({ value }))),
      text("Interface", "interface", (known) => exactOffers(known, "interface")),
      field(
        "Status",
        h(
          "select",
          { name: "status" },
          [...statuses].map(([value, label]) => h("option", { value, selected: value === filter.status }, label)),
        ),
      ),
      text("Queue id", "queueId"),
      text("Conversation id", "conversation"),
      moment("Accepted from", "from"),
      moment("Accepted before", "until"),
      RARE.filter((name) => filter[name]).map((name) => text(words(name), name)),
    ),
    h(
      "div",
      { class: "row" },
      submit("Search"),
      button("Clear", () => {
        for (const control of element.querySelectorAll("input, select")) {
          control.value = "";
        }
        element.requestSubmit();
      }),
    ),
  );
  return element;
}

const statusCell = ({ status, deliveringSince, cancelRequested, heldBy }) => [
  statusBadge(status),
  deliveringSince && h("div", {}, muted("since ", time(deliveringSince), cancelRequested && ", cancel requested")),
  heldBy && h("div", {}, muted("by ", messageLink(heldBy))),
];

const columns = (reload) => [
  {
    title: "Number",
    cell: (message) => h("a", { href: `#/messages/${message.number}` }, message.number),
  },
  {
    title: "Id",
    cell: (message) => message.id && h("code", { class: "muted", title: message.id }, message.id.slice(0, 8), "…"),
  },
  { title: "Accepted", cell: (message) => time(message.accepted) },
  { title: "Status", cell: statusCell },
  { title: "Priority", cell: (message) => message.queue && priorityBadge(message.priority) },
  { title: "Sender", cell: (message) => message.sender },
  { title: "Interface", cell: (message) => message.interface },
  { title: "Receiver", cell: (message) => message.receiver },
  {
    title: "Last error",
    cell: (message) =>
      message.status !== "delivered" &&
      message.error &&
      h("div", { class: "error", title: message.error }, message.error),
  },
  {
    title: "Actions",
    unseen: true,
    class: "number",
    cell: (message) =>
      isAdmin() &&
      repairButtons(message, reload)
        .filter(Boolean)
        .map((control) => [" ", control]),
  },
];

/** The newest messages that match, in as many requests as it takes. */
async function read(filter, rows) {
  const messages = [];
  let next = null;
  do {
    const limit = Math.min(LONGEST_PAGE, rows - messages.length);
    const page = await get("messages", { ...filter, limit, ...(next && { before: next }) });
    messages.push(...page.messages);
    next = page.next;
  } while (next && messages.length < rows);
  return { filter, messages, next };
}

export async function messagesPage({ query, signal, kept }) {
  const [problem, results] = [1, 2].map(() => h("div", { class: "stack" }));
  const summary = h("h2", { class: "grow", "aria-live": "polite" });
  const tools = h("div", { class: "row" });
  let shown = { filter: Object.fromEntries([...query].filter(([, value]) => value)), messages: [] };
  kept.rows ??= PAGE;

  function draw() {
    const { filter, messages, next } = shown;
    const counted = (next ? "The newest " : "") + plural(messages.length, "message");
    if (summary.textContent !== counted) {
      summary.textContent = counted;
    }
    refresh(tools, isAdmin() && bulkButtons(() => shown, describe, reload));
    refresh(
      results,
      messages.length > 0
        ? table(columns(reload), messages)
        : empty(
            Object.keys(filter).length > 0
              ? "No message matches. Letter case counts, and * stands for any text."
              : "No message has arrived yet.",
          ),
      next && h("div", { class: "row" }, button("Show older messages", older)),
    );
  }

  const reload = () => update();

  function older() {
    kept.rows += PAGE;
    return update();
  }

  const update = await keepLive(signal, problem, async () => {
    const found = await read(shown.filter, kept.rows);
    // A search that was made meanwhile counts.
    if (found.filter === shown.filter) {
      shown = found;
      draw();
    }
  });
  return [
    heading("Messages"),
    searchForm(shown.filter, async (filter) => {
      shown = await read(filter, PAGE);
      kept.rows = PAGE;
      refresh(problem);
      draw();
      if (!signal.aborted) {
        history.replaceState(null, "", messagesLink(filter));
      }
    }),
    problem,
    h("section", { class: "card" }, h("div", { class: "row" }, summary, tools), results),
  ];
}
