// The bankroll, the sessions behind it, and the recap of each.

import { get } from "../lib/api.js";
import { lineChart, sparkline } from "../lib/charts.js";
import { h } from "../lib/dom.js";
import { count, day, dotted, duration, money } from "../lib/format.js";
import { figure, header, paged, result, row, section } from "../lib/parts.js";

const played = ({ hours }) => hours && `${duration(Math.round(hours * 60))} h`;
const place = ({ stakes, venue, game }) => dotted(stakes, venue) || game;

export async function resultsPage() {
  const none = "No sessions yet. Start one at the table, or bring yours in with lyra import.";
  const [{ currencies }, sessions] = await Promise.all([
    get("stats"),
    paged((page) => get("sessions", page), sessionRow, none),
  ]);
  return h(".page.split", header("Results"), h("div", currencies.map(bankroll)), section("Sessions", sessions));
}

const sessionRow = (session) =>
  row(
    `#/results/${session.id}`,
    place(session),
    dotted(day(session.start), played(session), session.tournament && "tournament"),
    [session.open && h("span.badge.on", "In play"), result(session.net, session.currency)],
  );

function bankroll({ currency, net, hourly, hours, sessions, curve, figures }) {
  const signed = (amount) => money(amount, currency, { signed: true });
  const describe = (at) => {
    const point = curve[at - 1];
    return point ? `${day(point.at)}: ${signed(point.net)}, making ${signed(point.total)}` : "Before the first session";
  };
  const chart = { label: `Bankroll in ${currency}`, format: (amount) => money(amount, currency), describe };
  return h(
    "section.panel",
    h(
      ".figures",
      figure("Net", result(net, currency), count(sessions, "session")),
      figure("An hour", result(hourly, currency), hours > 0 && count(Math.round(hours), "hour")),
    ),
    curve.length > 0 && lineChart([0, ...curve.map(({ total }) => total)], chart),
    h(
      "details",
      h("summary", "How far to trust it"),
      h(
        "dl",
        figures.map(([label, text]) => [h("dt", label), h("dd", text)]),
      ),
    ),
  );
}

export async function recapPage({ parts: [id] }) {
  const { session, stack_line, sections, key_hands } = await get(`sessions/${id}`);
  const { net, invested, cash_out, currency } = session;
  const line = sparkline(
    stack_line.map((point) => [Date.parse(point.at), point.net]),
    0,
  );
  const keyHand = (hand) =>
    row(`#/hands/${hand.id}`, `Hand ${hand.id}`, hand.text, hand.net != null && result(hand.net, currency));
  const told = (text) => h("li.prose", text);
  return h(
    ".page",
    header(place(session), { detail: dotted(day(session.start), played(session)), back: "#/results" }),
    h(
      "section.panel",
      h(
        ".figures",
        figure("Net", result(net, currency)),
        figure("In for", money(invested, currency)),
        figure("Out with", money(cash_out, currency)),
      ),
      line && h(".spark", line),
    ),
    sections
      .filter(({ title }) => title !== "Stack") // drawn above
      .map(({ title, lines }) =>
        section(title, title === "Key hands" ? key_hands.map(keyHand) : h("ul.lines", lines.map(told))),
      ),
  );
}
