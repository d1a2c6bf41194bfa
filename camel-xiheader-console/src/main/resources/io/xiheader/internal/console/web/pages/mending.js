// What a message's page offers for mending it: editing, resending, and comparing its document with another.

import { call, get, mayReadPayloads } from "../lib/api.js";
import { ask } from "../lib/dialog.js";
import { fill, h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { button, card, facts, field, messagesLink, muted, statusBadge, time, toast } from "../lib/parts.js";
import { REPAIRS } from "../lib/repairs.js";
import { ACTIONS } from "./bulk.js";
import { difference } from "./difference.js";
import { base64 } from "./upload.js";

const LARGEST_FILE = 10 * 1024 * 1024;
const COMPARED_BYTES = 65536;
const UNREAD = { text: null, complete: false };

const startOf = (path) => get(`messages/${path}/text`).catch(() => UNREAD);

export const messageLink = (number) => h("a", { href: `#/messages/${number}` }, `Message ${number}`);

async function edit({ number, status }) {
  const old = await startOf(`${number}/documents/0`);
  const typable = old.text !== null && old.complete;
  const changes = h("div", { class: "stack" });
  const area = h("textarea", { name: "text", rows: 12, spellcheck: "false", oninput: compare });
  const upload = h("input", { name: "file", type: "file", onchange: compare });
  area.value = old.text ?? "";
  const unchanged = area.value;
  async function compare() {
    const [file] = upload.files;
    area.disabled = Boolean(file);
    const next = file
      ? { text: await file.slice(0, COMPARED_BYTES).text(), complete: file.size <= COMPARED_BYTES }
      : { text: area.value, complete: true };
    fill(changes, difference(old, next));
  }
  async function save() {
    const [file] = upload.files;
    if (!file && area.value === unchanged) {
      throw new Error("Nothing is changed. Edit the text, or choose a file.");
    }
    if (file?.size > LARGEST_FILE) {
      throw new Error("The file is larger than 10 MB. Use the command xiheader messages edit.");
    }
    return call("PUT", `messages/${number}/document`, file ? { base64: await base64(file) } : { text: area.value });
  }
  const waits = status === "held" || status === "delayed";
  return ask({
    title: `Edit message ${number}`,
    content: [
      h("p", {}, "Only this receiver's copy changes. It keeps its id and its place, and the original is kept."),
      status === "conflict" && h("p", {}, "This is a conflict: saving it has it delivered beside the earlier message."),
      typable ? field("Document", area) : muted("The document is too large to be edited here, or is no text."),
      field("Upload a file instead", upload),
      changes,
    ],
    yes: waits ? "Save" : "Save and restart",
    accept: save,
  });
}

async function resend({ message: { number, id }, header }) {
  const content = h("p", {}, ACTIONS.resend.effect);
  if (await ask({ title: `Send message ${number} again?`, content, yes: "Send it again" })) {
    const { count } = await call("POST", "messages/resend", { number });
    toast(`${plural(count, "message")} resent.`, count > 0 ? "good" : "warn");
    location.hash = messagesLink({ id: header.originalMessageId ?? id });
  }
}

export const mendingButtons = (details, afterEdit) =>
  details.documents && [
    REPAIRS.cancel.statuses.includes(details.message.status) &&
      button("Edit", async () => {
        if (await edit(details.message)) {
          toast(`Message ${details.message.number} is edited.`);
          await afterEdit();
        }
      }),
    details.message.status === "delivered" && button("Resend", () => resend(details)),
  ];

/** The documents are read only on request, since each read is logged. */
function comparison(oldPath, number) {
  const shown = h("div", { class: "stack" });
  const show = async () =>
    fill(shown, difference(...(await Promise.all([oldPath, `${number}/documents/0`].map(startOf)))));
  return mayReadPayloads() && [h("div", { class: "row" }, button("Show the difference", show)), shown];
}

export const editCard = ({ message: { number }, edit: edited }) =>
  edited &&
  card(
    "Edit",
    facts([
      ["Edited by", edited.user],
      ["Edited at", time(edited.time)],
      [
        "Original",
        mayReadPayloads() &&
          h("a", { href: `api/messages/${number}/original`, download: true }, "Download the original"),
      ],
    ]),
    comparison(`${number}/original`, number),
  );

/** The earliest stored message under a conflict's id, by preference its copy for the same receiver. */
export async function conflictCard({ message, header }) {
  if (message.status !== "conflict") {
    return null;
  }
  const { messages } = await get("messages", {
    id: header.originalMessageId ?? message.id,
    before: message.number,
    limit: 1000,
  });
  const earlier = messages.filter((other) => other.queue && other.sender === message.sender).reverse();
  const holder = earlier.find((other) => other.receiver === message.receiver) ?? earlier[0];
  if (!holder) {
    return card("The message that has its id", muted("It is no longer stored."));
  }
  const { edit: edited } = await get(`messages/${holder.number}`);
  return card(
    "The message that has its id",
    facts([
      ["Number", messageLink(holder.number)],
      ["Status", statusBadge(holder.status)],
      ["Accepted", time(holder.accepted)],
      ["Interface", holder.interface],
      ["Receiver", holder.receiver],
    ]),
    comparison(`${holder.number}/${edited ? "original" : "documents/0"}`, message.number),
  );
}
