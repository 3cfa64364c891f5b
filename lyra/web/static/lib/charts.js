// Charts stretch to their box. Labels are HTML, so they keep their size on a phone.

import { h, svg } from "./dom.js";
import { tone } from "./format.js";

/** Where a value lies between the least and the greatest of `values`, from 0 to 100. */
function scale(values) {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  return Object.assign((value) => (high === low ? 50 : (100 * (value - low)) / (high - low)), { low, high });
}

/** Up to seven round numbers along a scale. */
function ticks({ low, high }) {
  const rough = (high - low || 1) / 6;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough);
  const first = Math.ceil(low / step);
  const length = Math.floor(high / step) - first + 1;
  return Array.from({ length }, (_, at) => Number(((first + at) * step).toPrecision(12)));
}

function line(points, x, y, base) {
  const path = points.map(([across, up]) => `${x(across).toFixed(2)},${(100 - y(up)).toFixed(2)}`).join(" ");
  const level = 100 - y(base);
  return svg(
    "svg.line",
    {
      viewBox: "0 0 100 100",
      preserveAspectRatio: "none",
      class: tone(points.at(-1)[1] - base),
      "aria-hidden": "true",
    },
    svg("line", { x1: 0, x2: 100, y1: level, y2: level }),
    svg("polygon", { points: `0,${level} ${path} 100,${level}` }),
    svg("polyline", { points: path }),
  );
}

/** `points` are [x, y]; the dashed line is at `base`. */
export function sparkline(points, base) {
  if (points.length < 2) return null;
  return line(points, scale(points.map(([x]) => x)), scale([base, ...points.map(([, y]) => y)]), base);
}

/** A line from zero, with an axis. `describe(at)` words the point under the finger. */
export function lineChart(values, { label, format, describe }) {
  const [x, y] = [scale([0, values.length - 1]), scale([0, ...values])];
  const [caption, dot] = [h("figcaption.dim"), h("i.dot")];

  function point(at) {
    caption.textContent = describe(at);
    dot.style.left = `${x(at)}%`;
    dot.style.bottom = `${y(values[at])}%`;
  }

  function onpointermove({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    point(Math.round(Math.min(Math.max((clientX - left) / width, 0), 1) * (values.length - 1)));
  }

  point(values.length - 1);
  const grid = ticks(y).map((mark) => h(".grid", { "--at": `${y(mark)}%` }, h("small", format(mark))));
  const plot = h(
    ".plot",
    { onpointermove, onpointerdown: onpointermove },
    grid,
    line([...values.entries()], x, y, 0),
    dot,
  );
  return h("figure.chart", { "aria-label": label }, plot, caption);
}

/** A dot and an interval for each row, `{ label, value, low, high, detail }`, on one axis. */
export function intervalPlot(rows, format) {
  const known = rows.flatMap(({ value, low, high }) => [value, low, high]).filter((value) => value != null);
  const x = scale([0, ...known]);
  const marks = ticks(x);
  const at = (value) => `${x(value)}%`;

  const plotted = ({ label, value, low, high, detail }) =>
    h(
      ".interval",
      h(".who", h(".title", label), detail && h("small", detail)),
      h(
        ".value",
        h("b", value == null ? "not measured" : format(value)),
        low != null && h("small", `${format(low)} to ${format(high)}`),
      ),
      h(
        ".track",
        marks.map((mark) => h("i.mark", { class: mark === 0 && "zero", "--at": at(mark) })),
        low != null && h("i.span", { "--at": at(low), "--to": at(high) }),
        value != null && h("i.dot", { "--at": at(value) }),
      ),
    );

  const axis = h(
    ".interval.axis",
    h(
      ".track",
      marks.map((mark) => h("small", { "--at": at(mark) }, format(mark, true))),
    ),
  );
  return h("figure.intervals", rows.map(plotted), axis);
}
