import { get, isAdmin } from "../lib/api.js";
import { lineChart } from "../lib/chart.js";
import { h, refresh } from "../lib/dom.js";
import { age, count, duration, receiverName } from "../lib/format.js";
import { keepLive } from "../lib/live.js";
import { badge, card, empty, heading, messagesLink, muted, table } from "../lib/parts.js";
import { pauseButton } from "../lib/repairs.js";
import { alerts } from "./alerts.js";

const BACKLOG = "waiting,delivering,delayed,held,retrying";

const CHARTS = {
  backlog: { title: "Backlog", unit: "messages", format: count, least: 2 },
  throughput: { title: "Throughput", unit: "deliveries a second", format: count, least: 1 },
  waiting: {
    title: "Waiting time",
    unit: "mean, until delivery",
    format: duration,
    least: 0.01,
    units: [1, 60, 3600, 86400],
  },
};

function totals(figures) {
  const sum = (value) => figures.reduce((total, figure) => total + value(figure), 0);
  const backlogOf = (priority) => sum((figure) => (figure.priority === priority ? figure.backlog : 0));
  return {
    backlog: sum((figure) => figure.backlog),
    high: backlogOf("high"),
    normal: backlogOf("normal"),
    low: backlogOf("low"),
    stuck: sum((figure) => figure.failed + figure.expired),
    delivered: sum((figure) => figure.delivered),
    oldest: figures
      .map((figure) => figure.oldest)
      .filter(Boolean)
      .sort()[0],
  };
}

function tiles(state) {
  const all = totals(state.figures);
  const tile = (label, value, status, tone = "") =>
    h(
      "a",
      { class: `card tile ${tone}`, href: messagesLink({ status }), "data-key": label },
      muted(label),
      h("strong", {}, value),
    );
  return [
    tile("Backlog", count(all.backlog), BACKLOG),
    tile("Oldest waiting", all.oldest ? age(all.oldest, state.time) : "–", BACKLOG),
    tile("Failed or expired", count(all.stuck), "failed,expired", all.stuck > 0 ? "bad" : ""),
    tile("Delivered", count(all.delivered), "delivered"),
  ];
}

/** Every receiver of the rules and of the store, those in trouble first. */
function receiverRows(state) {
  const stored = Map.groupBy(state.figures, (figure) => figure.receiver);
  const named = (list) => new Set(list.map((item) => item.receiver));
  const failing = named(state.failingReceivers);
  const paused = named(state.pauses);
  return [...new Set([...state.receivers, ...stored.keys()])]
    .map((name) => ({ name, failing: failing.has(name), paused: paused.has(name), ...totals(stored.get(name) ?? []) }))
    .sort((a, b) => b.failing - a.failing || a.name.localeCompare(b.name));
}

function receiverTable(state, rows, update) {
  const figure = (title, key) => ({ title, class: "number", cell: (row) => (row[key] ? count(row[key]) : muted("0")) });
  return table(
    [
      {
        title: "Receiver",
        class: "wrap",
        cell: (row) => [
          row.name ? h("a", { href: messagesLink({ receiver: row.name }) }, row.name) : receiverName(row.name),
          row.failing && [" ", badge("failing", "bad")],
          row.paused && [" ", badge("paused", "warn")],
        ],
      },
      figure("High", "high"),
      figure("Normal", "normal"),
      figure("Low", "low"),
      { title: "Oldest", class: "number", cell: (row) => row.oldest && age(row.oldest, state.time) },
      figure("Failed", "stuck"),
      figure("Delivered", "delivered"),
      {
        title: "Actions",
        unseen: true,
        class: "number",
        cell: (row) => isAdmin() && pauseButton(row.name, row.paused, update),
      },
    ],
    rows,
  );
}

export async function overviewPage({ signal }) {
  const [problem, alertBox, receivers] = [1, 2, 3].map(() => h("div", { class: "stack" }));
  const tileBox = h("div", { class: "tiles" });
  const charts = Object.entries(CHARTS).map(([measure, options]) => ({ measure, ...lineChart(options) }));
  const single = h("optgroup", { label: "One receiver, by priority" });
  const view = h(
    "select",
    { "aria-label": "What the charts show", oninput: () => update() },
    h("option", { value: "by=priority" }, "Charts by priority"),
    h("option", { value: "by=receiver" }, "Charts by receiver"),
    single,
  );
  const offered = new Set();

  const update = await keepLive(signal, problem, async () => {
    const [state, history] = await Promise.all([get("overview"), get("history", view.value)]);
    const rows = receiverRows(state);
    refresh(
      alertBox,
      alerts(state, () => update()),
    );
    refresh(tileBox, tiles(state));
    refresh(
      receivers,
      rows.length === 0
        ? empty("The rules name no receiver, and no message has been stored.")
        : receiverTable(state, rows, () => update()),
    );
    for (const { name } of rows.filter((row) => !offered.has(row.name))) {
      offered.add(name);
      single.append(h("option", { value: new URLSearchParams({ receiver: name }) }, receiverName(name)));
    }
    for (const chart of charts) {
      chart.show(
        history.times,
        history.series.map((line) => ({
          name: line.name === "//others" ? "all others" : receiverName(line.name),
          values: line[chart.measure],
        })),
      );
    }
  });

  return [
    heading("Overview", view),
    problem,
    alertBox,
    tileBox,
    h(
      "div",
      { class: "columns" },
      charts.map((chart) => chart.element),
    ),
    card("Backlog by receiver", receivers),
  ];
}
