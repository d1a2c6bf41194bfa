// A line chart over time. Its legend shows the latest values, or those under the pointer.

import { fill, h, svg } from "./dom.js";
import { clock } from "./format.js";

const HEIGHT = 150;
const MARGIN = { top: 8, right: 4, bottom: 20, left: 52 };
const SHORTEST_SPAN = 60000;
/** Readings come every 5 seconds. Nothing is known about a longer span than this between two. */
const GAP = 12500;

/** The top of the scale: a round number whose half is round too. */
function ceiling(highest, { least, units = [1] }) {
  const value = Math.max(highest, least);
  const unit = units.findLast((size) => value >= size) ?? 1;
  const power = unit * 10 ** Math.floor(Math.log10(value / unit));
  return [1, 2, 4, 6, 8, 10].map((step) => step * power).find((top) => top >= value);
}

// Each stretch starts with a line of no length, so that a lone value shows as a dot.
const outline = (values, times, x, y) =>
  values
    .map((value, index) => {
      if (value === null) {
        return "";
      }
      const point = `${x(index).toFixed(1)} ${y(value).toFixed(1)}`;
      const starts = (values[index - 1] ?? null) === null || times[index] - times[index - 1] > GAP;
      return starts ? `M${point}h0` : `L${point}`;
    })
    .join("");

/** The options are title, unit, format, the least top of the scale, and the units that it may step in. */
export function lineChart(options) {
  const plot = svg("svg", { class: "plot", role: "img", "aria-label": `${options.title} over time` });
  const legend = h("div", { class: "row legend" });
  const moment = h("span", { class: "muted" });
  let data = { times: [], lines: [] };
  let pointer = null;

  function draw() {
    const { times, lines } = data;
    if (times.length === 0 || plot.clientWidth === 0) {
      return;
    }
    const right = plot.clientWidth - MARGIN.right;
    const bottom = HEIGHT - MARGIN.bottom;
    const end = times.at(-1);
    const span = Math.max(SHORTEST_SPAN, end - times[0]);
    const top = ceiling(Math.max(0, ...lines.flatMap((line) => line.values)), options);
    const x = (index) => right - ((end - times[index]) / span) * (right - MARGIN.left);
    const y = (value) => bottom - (value / top) * (bottom - MARGIN.top);
    const distances = times.map((_, index) => Math.abs(x(index) - (pointer ?? right)));
    const at = distances.indexOf(Math.min(...distances));
    fill(
      plot,
      [0, top / 2, top].map((value) => [
        svg("line", { class: "grid", x1: MARGIN.left, x2: right, y1: y(value), y2: y(value) }),
        svg("text", { x: MARGIN.left - 6, y: y(value) + 4, "text-anchor": "end" }, options.format(value)),
      ]),
      svg("text", { x: MARGIN.left, y: HEIGHT - 4 }, clock(end - span)),
      svg("text", { x: right, y: HEIGHT - 4, "text-anchor": "end" }, clock(end)),
      times.length === 1 &&
        svg(
          "text",
          { x: (MARGIN.left + right) / 2, y: y(top * 0.7), "text-anchor": "middle" },
          "Collecting the first values…",
        ),
      pointer !== null && svg("line", { class: "cursor", x1: x(at), x2: x(at), y1: MARGIN.top, y2: bottom }),
      lines
        .map((line, index) => svg("path", { class: `series series-${index}`, d: outline(line.values, times, x, y) }))
        .reverse(),
    );
    moment.textContent = pointer === null ? options.unit : `at ${clock(times[at])}`;
    fill(
      legend,
      lines.map(({ name, values }, index) =>
        h(
          "span",
          {},
          svg(
            "svg",
            { width: 20, height: 9, "aria-hidden": "true" },
            svg("path", { class: `series series-${index}`, d: "M1 5h15" }),
          ),
          `${name} `,
          h("strong", {}, values[at] === null ? "–" : options.format(values[at])),
        ),
      ),
    );
  }

  const point = (position) => {
    pointer = position;
    draw();
  };
  plot.addEventListener("pointermove", (event) => point(event.clientX - plot.getBoundingClientRect().left));
  plot.addEventListener("pointerleave", () => point(null));
  const element = h(
    "section",
    { class: "card chart" },
    h("div", { class: "row" }, h("h2", { class: "grow" }, options.title), moment),
    plot,
    legend,
  );
  new ResizeObserver(draw).observe(plot);
  return {
    element,
    show(times, lines) {
      data = { times: times.map(Date.parse), lines };
      draw();
    },
  };
}
