import { call, get, isAdmin, send, session } from "../lib/api.js";
import { fill, h, refresh } from "../lib/dom.js";
import { changes, compare, currentDraft, rebased, replaced, setDraft } from "../lib/draft.js";
import { plural } from "../lib/format.js";
import { loadHelp } from "../lib/input-help.js";
import { keepLive } from "../lib/live.js";
import {
  badge,
  button,
  card,
  chips,
  empty,
  heading,
  muted,
  notice,
  priorityBadge,
  table,
  toast,
} from "../lib/parts.js";
import { nodesNotice } from "./alerts.js";
import { problemsNotice, theirChanges } from "./refusals.js";
import { editRule } from "./rule-editor.js";

const MOST_ROWS = 300;

const nodesCard = (nodes) =>
  nodes.length > 1 &&
  card(
    "Nodes",
    table(
      [
        {
          title: "Node",
          class: "wrap",
          cell: (node) => [node.name, node.name === session.node && muted(" (this one)")],
        },
        {
          title: "Rules",
          cell: (node) => (node.current ? badge("has the saved rules", "good") : badge("has other rules", "warn")),
        },
      ],
      nodes,
    ),
  );

async function downloadFile({ version, rules }) {
  const response = await send("POST", "priorities/file", { version, rules });
  const [, download] = /filename="(.*)"/.exec(response.headers.get("Content-Disposition"));
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

class PrioritiesPage {
  problem = h("div", { class: "stack" });
  notices = h("div", { class: "stack" });
  refusal = h("div", { class: "stack", role: "alert", tabindex: -1 });
  tools = h("div", { class: "row" });
  list = h("div", { class: "stack" });
  nodes = h("div", { class: "stack" });
  finder = h("input", {
    type: "search",
    placeholder: "Find a rule",
    "aria-label": "Find a rule",
    oninput: () => this.draw(),
  });
  conflicting = new Set();
  writeFailure = null;
  /** Counts the saves, so that a reading that began before one is not taken for news. */
  saves = 0;
  saving = false;
  /** The rules as the user last left them. */
  latestRules = [];

  async load() {
    const saves = this.saves;
    const saved = await get("priorities");
    if (saves === this.saves && !this.saving) {
      this.saved = saved;
      const draft = currentDraft();
      if (draft && changes(saved.rules, draft.rules).length === 0) {
        setDraft(null); // the downloaded file has been put in place
      }
      this.draw();
    }
  }

  get draft() {
    return currentDraft() ?? { version: this.saved.version, base: this.saved.rules, rules: this.saved.rules };
  }

  change(draft) {
    toast("");
    this.latestRules = (draft ?? this.saved).rules;
    setDraft(draft);
    this.conflicting.clear();
    fill(this.refusal);
    this.draw();
  }

  // A new draft begins from the rules that the user saw, even if others are saved while the dialog is open.
  async edit(name) {
    const help = await loadHelp();
    const seen = this.draft;
    const saves = this.saves;
    const old = seen.rules.find((other) => other.name === name);
    if (name !== null && !old) {
      return; // it was deleted while the help was loading
    }
    const others = seen.rules.map((rule) => rule.name).filter((other) => other !== name);
    const rule = await editRule(old, others, help);
    if (rule) {
      const draft = currentDraft() ?? (saves === this.saves ? seen : this.draft);
      // By its former name the server finds the rule's comments in the file.
      const formerName = old?.formerName ?? draft.base.find((saved) => saved.name === name)?.name;
      this.change({ ...draft, rules: replaced(draft.rules, name, { ...rule, formerName }) });
    }
  }

  restore(name) {
    const draft = this.draft;
    const index = draft.base.findIndex((rule) => rule.name === name);
    this.change({ ...draft, rules: draft.rules.toSpliced(index, 0, draft.base[index]) });
  }

  async save() {
    const { version, rules } = this.draft;
    this.saving = true;
    this.latestRules = rules;
    try {
      this.saved = await call("PUT", "priorities", { version, rules });
    } finally {
      this.saving = false;
    }
    this.saves++;
    this.writeFailure = null;
    // What was changed while the save was under way is the new draft.
    this.change(rebased({ base: rules, rules: this.latestRules }, this.saved));
    const behind = this.saved.nodes.some((node) => !node.current && node.name !== session.node);
    const text = behind
      ? "Saved. The rules are in force on this node, but not yet on all."
      : "Saved. The rules are in force.";
    toast(currentDraft() ? `${text} Your later changes are still unsaved.` : text, behind ? "warn" : "good");
  }

  async attempt(action) {
    try {
      await action();
    } catch (error) {
      const title = error.code === "not-known" ? "Your draft is kept." : "Nothing was saved. Your draft is kept.";
      const problems = error.answer?.problems ?? [{ message: error.message, rules: [] }];
      this.conflicting = new Set(problems.flatMap((problem) => problem.rules.map((rule) => rule.name)));
      this.writeFailure = error.code === "not-writable" ? error.message : this.writeFailure;
      fill(this.refusal, problemsNotice(title, problems));
      if (error.code === "changed") {
        this.saves++;
        this.saved = { ...this.saved, version: error.answer.version, rules: error.answer.rules };
      }
      this.draw();
      this.refusal.focus();
    }
  }

  draw() {
    if (this.saved) {
      const draft = this.draft;
      const notWritable = this.saved.notWritable ?? this.writeFailure;
      refresh(this.tools, isAdmin() && this.toolbar(changes(draft.base, draft.rules).length, notWritable));
      refresh(this.notices, this.warnings(draft, notWritable));
      refresh(this.list, this.rules(compare(draft.base, draft.rules)));
      refresh(this.nodes, nodesCard(this.saved.nodes));
    }
  }

  toolbar(unsaved, notWritable) {
    const disabled = unsaved === 0;
    return [
      !disabled && badge(plural(unsaved, "unsaved change"), "warn"),
      button("Reset", () => this.change(null), { disabled }),
      notWritable &&
        button("Download the file", () => this.attempt(() => downloadFile(this.draft)), { class: "primary", disabled }),
      !this.saved.notWritable && button("Save", () => this.attempt(() => this.save()), { class: "primary", disabled }),
    ];
  }

  warnings(draft, notWritable) {
    const saved = this.saved;
    return [
      nodesNotice(saved.nodes),
      saved.fileProblem &&
        notice(
          "bad",
          h("strong", {}, "The rules file is not in force. These are the rules from before."),
          h("pre", {}, saved.fileProblem),
        ),
      isAdmin() &&
        notWritable &&
        notice(
          "info",
          h("strong", {}, "Changes cannot be saved here."),
          notWritable,
          "Download the file with your changes, and put it in place yourself.",
        ),
      draft.version !== saved.version &&
        notice(
          "warn",
          h("strong", { "data-version": saved.version }, "Someone else has changed the rules since your draft began."),
          theirChanges(draft, saved),
          h(
            "div",
            { class: "row" },
            button("Put my changes on top of theirs", () => this.change(rebased(this.draft, saved))),
          ),
        ),
    ];
  }

  rules(rows) {
    if (rows.length === 0) {
      return empty("There are no priority rules, so messages are of normal priority unless they carry their own.");
    }
    const wanted = this.finder.value.trim().toLowerCase();
    const found = rows.filter(({ rule }) =>
      [rule.name, rule.priority, ...Object.values(rule.match)].some((text) => text.toLowerCase().includes(wanted)),
    );
    const shown = found.filter((row, index) => index < MOST_ROWS || row.change || this.conflicting.has(row.rule.name));
    return found.length === 0
      ? empty("No rule has this text.")
      : [
          table(
            [
              {
                title: "Name",
                class: "wrap",
                cell: ({ rule, change }) => [h("strong", {}, rule.name), change && [" ", badge(change, "warn")]],
              },
              { title: "Priority", cell: ({ rule }) => priorityBadge(rule.priority) },
              { title: "Matches", cell: ({ rule }) => chips(rule.match) },
              { title: "Actions", unseen: true, class: "number", cell: (row) => isAdmin() && this.actions(row) },
            ],
            shown,
            ({ rule, change }) => (this.conflicting.has(rule.name) ? "conflicting" : change),
          ),
          shown.length < found.length &&
            muted(`${plural(found.length - shown.length, "more rule")}: find them by a name or a value.`),
        ];
  }

  actions({ rule: { name }, change }) {
    const action = (label, key, run, tone) =>
      button(label, run, { class: tone, "aria-label": `${label} ${name}`, "data-key": `${key} ${name}` });
    const remove = () => this.change({ ...this.draft, rules: replaced(this.draft.rules, name, null) });
    return change === "deleted"
      ? action("Restore", "delete", () => this.restore(name))
      : [action("Edit", "edit", () => this.edit(name)), " ", action("Delete", "delete", remove, "danger")];
  }
}

export async function prioritiesPage({ signal }) {
  const page = new PrioritiesPage();
  addEventListener("draftchange", () => page.draw(), { signal });
  await keepLive(signal, page.problem, () => page.load());
  return [
    heading("Priority rules", page.tools),
    page.problem,
    page.refusal,
    page.notices,
    h(
      "section",
      { class: "card" },
      h(
        "div",
        { class: "row" },
        h(
          "p",
          { class: "grow muted" },
          "Of the rules that match a message, the most specific applies. Their order does not matter.",
        ),
        page.finder,
        isAdmin() && button("New rule", () => page.edit(null)),
      ),
      page.list,
    ),
    page.nodes,
  ];
}
