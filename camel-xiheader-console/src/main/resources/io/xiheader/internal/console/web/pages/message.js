import { get, isAdmin, mayReadPayloads } from "../lib/api.js";
import { fill, h, refresh } from "../lib/dom.js";
import { size, words } from "../lib/format.js";
import { keepLive } from "../lib/live.js";
import {
  badge,
  card,
  empty,
  facts,
  heading,
  messagesLink,
  muted,
  notice,
  priorityBadge,
  statusBadge,
  table,
  time,
} from "../lib/parts.js";
import { CONFLICT_ADVICE, repairButtons } from "../lib/repairs.js";
import { conflictCard, editCard, mendingButtons, messageLink } from "./mending.js";
import { recordCards } from "./message-records.js";

const ATTEMPTS = [
  { title: "Attempt", cell: (attempt) => attempt.number },
  { title: "Ended", cell: (attempt) => time(attempt.time) },
  {
    title: "Result",
    class: "wrap",
    cell: (attempt) => attempt.error || [badge("delivered", "good"), attempt.note && ` ${attempt.note}`],
  },
];

const ACKNOWLEDGMENTS = [
  { title: "Came", cell: (ack) => time(ack.time) },
  { title: "Kind", cell: (ack) => ack.kind },
  { title: "Status", cell: (ack) => ack.status },
  { title: "Text", class: "wrap", cell: (ack) => ack.text },
];

const PRIORITY_ORIGINS = { "": "no rule matched", "(operator)": "set by an operator" };

const searchLink = (filter, text) => h("a", { href: messagesLink(filter) }, text);

const searchFacts = (search) =>
  Object.entries(search).map(([key, values]) => [
    key,
    values.map((value, index) => [index > 0 && ", ", searchLink({ find: `${key}=${value}` }, value)]),
  ]);

function delivery({ message, header, routingEntry, priorityRule, expiresAt, search, resendOf }) {
  const stored = message.queue !== "";
  const original = header.originalMessageId ?? message.id;
  return card(
    "Delivery",
    facts([
      ["Status", statusBadge(message.status)],
      ...searchFacts(search),
      ["Sender", message.sender],
      ["Receiver", message.receiver],
      ["Routing entry", stored && (routingEntry || muted("none"))],
      [
        "Priority",
        stored && [
          priorityBadge(message.priority),
          " ",
          Object.hasOwn(PRIORITY_ORIGINS, priorityRule)
            ? muted(PRIORITY_ORIGINS[priorityRule])
            : `by the rule “${priorityRule}”`,
        ],
      ],
      ["Queue", message.queue],
      [stored ? "Accepted" : "Arrived", time(message.accepted)],
      ["Last change", stored && time(message.changed)],
      ["Next attempt", message.nextAttempt && time(message.nextAttempt)],
      ["Delivering since", message.deliveringSince && time(message.deliveringSince)],
      ["Cancel", message.cancelRequested && "Requested; it takes effect only if this attempt fails"],
      ["Held by", message.heldBy && messageLink(message.heldBy)],
      [
        "Sequence",
        stored && header.queueId && searchLink({ queueId: header.queueId, receiver: message.receiver }, header.queueId),
      ],
      ["Resend of", resendOf && searchLink({ id: resendOf }, resendOf)],
      ["Expires", expiresAt && time(expiresAt)],
      [
        "Related",
        original && [
          h("a", { href: messagesLink({ id: original }) }, "All copies"),
          header.conversationId && [
            " · ",
            h("a", { href: messagesLink({ conversation: header.conversationId }) }, "The conversation"),
          ],
        ],
      ],
    ]),
  );
}

const headerCard = ({ header, dynamicConfiguration }) =>
  card(
    "Header",
    Object.keys(header).length === 0
      ? empty("It could not be read.")
      : facts([
          ...Object.entries(header).map(([key, value]) => [words(key), value]),
          ...Object.entries(dynamicConfiguration),
        ]),
  );

async function documentsCard({ message, documents }) {
  if (!documents?.length) {
    const gone = message.queue ? "The documents have been purged." : "The message was not stored, so there are none.";
    return card("Documents", empty(documents ? "The message has none." : gone));
  }
  const path = (index) => `messages/${message.number}/documents/${index}`;
  const start = mayReadPayloads() ? await get(`${path(0)}/text`).catch(() => ({})) : {};
  return card(
    "Documents",
    table(
      [
        { title: "Name", class: "wrap", cell: (part) => part.name },
        { title: "Type", class: "wrap", cell: (part) => part.contentType },
        { title: "Size", class: "number", cell: (part) => size(part.size) },
        {
          title: "Actions",
          unseen: true,
          class: "number",
          cell: (part) =>
            mayReadPayloads() &&
            h(
              "a",
              { href: `api/${path(part.index)}`, download: true, "aria-label": `Download ${part.name}` },
              "Download",
            ),
        },
      ],
      documents.map((part, index) => ({ ...part, index })),
    ),
    !mayReadPayloads() && muted("Your login may not read documents."),
    start.text && h("pre", { tabindex: 0, role: "region", "aria-label": "The first document, as text" }, start.text),
    start.text && !start.complete && muted("This is only its start. Download it to see all."),
  );
}

export async function messagePage({ id, signal }) {
  const [problem, error, documents, attempts] = [1, 2, 3, 4].map(() => h("div", { class: "stack" }));
  const tools = h("div", { class: "row" });
  const columns = h("div", { class: "columns" });
  let latest;
  // Not at each update, since reading a document is logged.
  const showDocuments = async () =>
    fill(documents, await conflictCard(latest), editCard(latest), await documentsCard(latest));
  const afterEdit = () => update().then(showDocuments);
  const update = await keepLive(signal, problem, async () => {
    latest = await get(`messages/${id}`);
    const { message, acknowledgments } = latest;
    refresh(tools, isAdmin() && [mendingButtons(latest, afterEdit), repairButtons(message, () => update())]);
    refresh(
      error,
      message.error && message.status !== "delivered" && notice("bad", message.error),
      message.status === "conflict" && notice("warn", CONFLICT_ADVICE),
    );
    refresh(columns, delivery(latest), headerCard(latest));
    refresh(
      attempts,
      message.queue &&
        card(
          "Attempts",
          latest.attempts.length === 0 ? empty("None yet.") : table(ATTEMPTS, latest.attempts.toReversed()),
        ),
      acknowledgments.length > 0 && card("Acknowledgments", table(ACKNOWLEDGMENTS, acknowledgments)),
    );
  });
  if (latest) {
    await showDocuments();
  }
  const records = latest && (await recordCards(id, signal));
  return [heading(`Message ${id}`, tools), problem, error, columns, documents, records, attempts];
}
