import { get, isAdmin } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { capital, dateTime, plural } from "../lib/format.js";
import { exactOffers, helpedField, loadHelp } from "../lib/input-help.js";
import {
  button,
  empty,
  facts,
  failure,
  field,
  form,
  heading,
  messagesLink,
  priorityBadge,
  STATUSES,
  statusBadge,
  submit,
  table,
  time,
} from "../lib/parts.js";
import { REPAIRS, repair, repairButtons } from "../lib/repairs.js";

const TIMES = ["from", "until"];
const LONGEST_PAGE = 1000;

const STATUS_GROUPS = [
  ["", "any"],
  ["retrying,failed,expired", "in trouble"],
  ["waiting,delivering,delayed,held,retrying", "in the backlog"],
  ["failed,expired", "failed or expired"],
  ["refused,call-failed", "refused or call failed"],
];

const shownValue = (key, value) => (TIMES.includes(key) && Date.parse(value) ? dateTime(value) : value);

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
  const read = (values) =>
    Object.fromEntries(
      Object.entries(values)
        .filter(([, value]) => value.trim())
        .map(([key, value]) => [key, TIMES.includes(key) ? new Date(value).toISOString() : value.trim()]),
    );
  const element = form(
    { class: "card", role: "search" },
    (values) => search(read(values)),
    h(
      "div",
      { class: "fields" },
      text("Message id", "id"),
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
      text("Conversation id", "conversation"),
      moment("Accepted from", "from"),
      moment("Accepted before", "until"),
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
  { title: "Status", cell: (message) => statusBadge(message.status) },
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

/** Acts on the search that is shown, whatever has been typed since, and spares newer messages. */
function bulkButton(action, { filter, messages, next }, reload) {
  const { label, effect, statuses } = REPAIRS[action];
  const possible = next ? (filter.status?.split(",") ?? STATUSES) : messages.map((message) => message.status);
  const named = filter.status?.split(",") ?? [];
  const spared = (status) => action === "restart" && status === "conflict" && !named.includes(status);
  if (!possible.some((status) => statuses.includes(status) && !spared(status))) {
    return null;
  }
  const until = new Date(Math.max(...messages.map((message) => Date.parse(message.accepted))) + 1).toISOString();
  const bounded = { ...filter, until };
  const content = [
    h(
      "p",
      {},
      Object.keys(filter).length === 0
        ? h("strong", {}, "No filter is set: this takes all messages of all receivers.")
        : "This takes all messages that match, also those on further pages.",
    ),
    facts(Object.entries(bounded).map(([key, value]) => [capital(key), shownValue(key, value)])),
    h("p", {}, effect),
  ];
  return button(
    `${label} all that match`,
    async () => {
      if (await ask({ title: `${label} all that match?`, content, yes: `${label} them` })) {
        await repair(action, bounded);
        await reload();
      }
    },
    { class: action === "cancel" && "danger" },
  );
}

export async function messagesPage({ query, signal }) {
  const results = h("div", { class: "stack" });
  const summary = h("h2", { class: "grow", "aria-live": "polite" });
  const tools = h("div", { class: "row" });
  let shown = { filter: Object.fromEntries([...query].filter(([, value]) => value)), messages: [] };

  function draw() {
    const { filter, messages, next } = shown;
    summary.textContent = (next ? "The newest " : "") + plural(messages.length, "message");
    fill(
      tools,
      isAdmin() && messages.length > 0 && Object.keys(REPAIRS).map((action) => bulkButton(action, shown, reload)),
    );
    fill(
      results,
      messages.length > 0
        ? table(columns(reload), messages)
        : empty(
            Object.keys(filter).length > 0
              ? "No message matches. Names are compared exactly, letter case included."
              : "No message has arrived yet.",
          ),
      next && h("div", { class: "row" }, button("Show older messages", older)),
    );
  }

  async function search(filter, limit = 50) {
    const page = await get("messages", { ...filter, limit });
    shown = { filter, messages: page.messages, next: page.next };
    draw();
  }

  const reload = () => search(shown.filter, Math.min(LONGEST_PAGE, Math.max(50, shown.messages.length)));

  async function older() {
    const before = shown;
    const page = await get("messages", { ...before.filter, before: before.next });
    if (shown === before) {
      shown = { ...before, messages: [...before.messages, ...page.messages], next: page.next };
      draw();
    }
  }

  await search(shown.filter).catch((error) => fill(results, failure(error)));
  return [
    heading("Messages"),
    searchForm(shown.filter, async (filter) => {
      await search(filter);
      if (!signal.aborted) {
        history.replaceState(null, "", messagesLink(filter));
      }
    }),
    h("section", { class: "card" }, h("div", { class: "row" }, summary, tools), results),
  ];
}
