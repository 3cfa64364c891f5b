// Tournaments, their leaderboards, and benchmark reports.

import { get } from "../lib/api.js";
import { intervalPlot } from "../lib/charts.js";
import { h } from "../lib/dom.js";
import { count, day, dotted, percent, sentence } from "../lib/format.js";
import { empty, header, later, row, section } from "../lib/parts.js";

const unfinished = ({ finished }) => !finished && h("span.badge.on", "Unfinished");
const decimal = (value, tick) =>
  value
    .toLocaleString("en-US", {
      maximumFractionDigits: tick ? 4 : Math.abs(value) < 10 ? 2 : Math.abs(value) < 100 ? 1 : 0,
    })
    .replace("-", "−");
const share = (value, tick) => percent(value, tick && Number.isInteger(value * 100) ? 0 : 1);

export async function modelsPage() {
  const [tournaments, reports] = await Promise.all([get("tournaments"), get("reports")]);
  const listing = (runs, render, command) =>
    runs.length ? h(".rows", runs.map(render)) : empty("None yet. Start one with ", h("code", command));
  return h(
    ".page",
    header("Models"),
    tournaments.length > 0 && section("Leaderboard", later(get("leaderboard").then(leaderboard))),
    section("Tournaments", listing(tournaments, tournamentRow, "lyra bench tournament")),
    section("Benchmark reports", listing(reports, reportRow, "lyra bench arena")),
  );
}

const models = (names) => [...new Set(names)].join(", ");
const tournamentRow = (run) =>
  row(`#/tournaments/${run.id}`, run.name, dotted(sentence(run.format), models(run.models)), unfinished(run));
const reportRow = (run) =>
  row(`#/reports/${run.id}`, sentence(run.benchmark), dotted(day(run.at), models(run.models) || run.name));

function leaderboard({ rows, verdict }) {
  const plotted = rows.map(({ model, hands, vpip, pfr, ev_bb_per_100 }) => ({
    ...ev_bb_per_100,
    label: model,
    detail: dotted(count(hands, "hand"), `VPIP ${percent(vpip.value)}`, `PFR ${percent(pfr.value)}`),
  }));
  const measure = "Big blinds won in 100 hands, all-in luck removed, with 95% intervals";
  return h(".panel", h("p.dim", measure), intervalPlot(plotted, decimal), h("p", verdict));
}

export async function leaderboardPage({ parts: [id] }) {
  const run = await get(`tournaments/${id}`);
  const tableRow = (table) =>
    row(
      `#/tournaments/${id}/${table.table}`,
      `Watch table ${table.table}`,
      dotted(count(table.hands, "hand"), table.talk && "table talk"),
      unfinished(table),
    );
  return h(
    ".page",
    header(run.name, { detail: dotted(sentence(run.format), `seed ${run.seed}`), back: "#/models" }),
    section("Tables", h(".rows", run.tables.map(tableRow))),
    section("Leaderboard", later(get("leaderboard", { run: id }).then(leaderboard))),
  );
}

export async function reportPage({ parts: [id] }) {
  const { benchmark, name, headlines, blocks } = await get(`reports/${id}`);
  const plot = (metric) => {
    const points = headlines.filter((point) => point.metric === metric);
    const { unit, better } = points[0];
    const rows = points.map((point) => ({ ...point, label: point.model, detail: `n = ${point.n}` }));
    const measure = dotted(unit !== "share" && unit, `${better} is better`, "95% intervals");
    return section(
      sentence(metric).replace(/\bev\b/i, "EV"),
      h(".panel", h("p.dim", measure), intervalPlot(rows, unit === "share" ? share : decimal)),
    );
  };
  return h(
    ".page",
    header(sentence(benchmark), { detail: name, back: "#/models" }),
    [...new Set(headlines.map(({ metric }) => metric))].map(plot),
    h(".report", blocks.map(block)),
  );
}

function block({ kind, text, rows }) {
  if (kind !== "table") return h({ heading: "h2", code: "pre", item: "li" }[kind] ?? "p", text);
  const cells = (cell) => (texts) =>
    h(
      "tr",
      texts.map((value) => h(cell, value)),
    );
  return h(".scrolls", h("table", cells("th")(rows[0]), rows.slice(1).map(cells("td"))));
}
