// The tournament viewer: one page for a game in progress and a game long over.

import { get, subscribe } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { dotted, money, sentence } from "../lib/format.js";
import { header } from "../lib/parts.js";
import { showCalls } from "./calls.js";
import { commentary, ordinal } from "./commentary.js";
import { felt } from "./felt.js";
import { handSoFar, opensHand, tableAfter } from "./table-state.js";
import { hasGap, start } from "./timeline.js";
import { transport } from "./transport.js";

const DWELL = { post: 120, deal: 80, action: 1000, board: 1200, show: 900, payout: 2000, eliminated: 1500 };

/** Three seconds for a word, eight for the longest line that a model may say. */
export const talkTime = (text) => Math.min(3000 + 25 * text.length, 8000);

export async function tournamentPage({ parts: [id, number], signal }) {
  const run = await get(`tournaments/${id}`);
  const path = `tournaments/${id}/tables/${number}`;
  const listed = run.tables.find(({ table }) => table === Number(number));
  const [table, log, level] = [
    felt(),
    h("ol.log", { "aria-label": "This hand" }),
    h("span", "Waiting for the first hand"),
  ];
  const offline = h("span.badge.warn", { hidden: true }, "Reconnecting");
  const talk = new Map(); // seat → { text, timer }
  let [hand, received] = [[], 0];

  function draw() {
    const state = tableAfter(hand);
    const seats = state.seats.map((seat) => seatView(seat, state, hand.at(-1), talk.get(seat.seat)?.text));
    table.draw({ seats, boards: [state.board], pot: money(state.pot) });
    level.textContent = state.hand
      ? dotted(
          `Hand ${state.hand}`,
          `${money(state.small_blind)}/${money(state.big_blind)}`,
          state.ante && `ante ${money(state.ante)}`,
        )
      : "Taking seats";
  }

  function hush(seat) {
    clearTimeout(talk.get(seat)?.timer);
    talk.delete(seat);
  }

  function render({ events, view }, before) {
    if (view !== before.view + 1) [...talk.keys()].forEach(hush);
    const { type, seat, text } = events.get(view);
    if (type === "talk") {
      hush(seat);
      talk.set(seat, { text, timer: setTimeout(() => (hush(seat), draw()), talkTime(text)) });
    }
    hand = handSoFar(events, view);
    draw();
    patch(log, hand.map((event) => commentary(event, hand[0])).filter(Boolean), (line) => logLine(line, path));
    log.scrollTop = log.scrollHeight;
  }

  const dwell = (event) => (event.type === "talk" ? talkTime(event.text) : (DWELL[event.type] ?? 300));
  const controls = transport(start(!listed?.finished), { chapter: "hand", opens: opensHand, dwell, render, signal });
  const reconnect = subscribe(() => `${path}/events?after=${received}`, {
    signal,
    onlink: (up) => (offline.hidden = up),
    onmessage({ events }) {
      const state = controls.dispatch({
        type: "receive",
        events,
        over: events.some(({ type }) => type === "table_end"),
      });
      received = state.live;
      if (hasGap(state)) reconnect();
    },
  });

  const top = header(run.name, {
    detail: level,
    back: `#/tournaments/${id}`,
    action: [offline, tablePicker(run, id, number)],
  });
  return h(".replay", top, table.element, h("aside", log), controls.element);
}

function seatView(seat, table, event, talk) {
  const allIn = seat.stack === 0 && !seat.out;
  const status = seat.place
    ? ordinal(seat.place)
    : seat.won
      ? `Wins ${money(seat.won)}`
      : allIn
        ? "All in"
        : seat.move && sentence(seat.move);
  return {
    ...seat,
    detail: seat.model.replace(/^[^:]*:(.*\/)?/, ""), // without its backend and maker, to fit
    status,
    talk,
    stack: seat.out ? "Out" : money(seat.stack),
    bet: seat.bet > 0 && money(seat.bet),
    button: seat.seat === table.button,
    active: seat.seat === event.seat && ["action", "talk"].includes(event.type),
  };
}

const logLine = ({ kind, who, text, calls, title }, path) =>
  h(
    "li",
    { class: kind },
    h("span.grow", who && h("b", who), text),
    calls?.length > 0 &&
      h("button.chip", { "aria-label": `Why: ${title}`, onclick: () => showCalls(title, path, calls) }, "Why"),
  );

function tablePicker({ tables }, id, number) {
  const onchange = ({ target }) => location.replace(`#/tournaments/${id}/${target.value}`);
  const option = ({ table }) => h("option", { value: table, selected: table === Number(number) }, `Table ${table}`);
  return tables.length > 1 && h("select.chip", { "aria-label": "Table", onchange }, tables.map(option));
}
