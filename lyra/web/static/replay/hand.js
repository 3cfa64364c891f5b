// The hand replayer. The server works out the frames; what was not told stays unknown here too.

import { get, lookUp } from "../lib/api.js";
import { h, patch } from "../lib/dom.js";
import { day, dotted, money, percent, sentence } from "../lib/format.js";
import { header, later, sheet } from "../lib/parts.js";
import { felt } from "./felt.js";
import { start } from "./timeline.js";
import { transport } from "./transport.js";

const opens = ({ kind }) => kind !== "action";

export async function handPage({ parts: [id], signal }) {
  const { at, replay: hand, text } = await get(`hands/${id}`);
  const frames = hand.frames.map((frame, index) => ({ ...frame, seq: index + 1 }));
  const [table, streets, log] = [
    felt(),
    h(".streets", { "aria-label": "Equity by street" }),
    h("ol.log", { "aria-label": "This hand" }),
  ];
  const hero = hand.players.findIndex((player) => player.hero);
  // A watched hand is seen from the first player whose equity is known.
  const subject =
    hero >= 0
      ? hero
      : Math.max(
          hand.players.findIndex((_, seat) => frames.some((frame) => frame.players[seat].equity != null)),
          0,
        );

  function render({ view }) {
    const frame = frames[view - 1];
    const seats = hand.players.map((player, seat) => seatView(hand, player, seat, frames.slice(0, view)));
    const pot = frame.pot == null ? "unknown" : money(frame.pot, hand.currency);
    table.draw({
      seats: [...seats.slice(subject), ...seats.slice(0, subject)],
      boards: [frame.board, ...frame.other_boards],
      pot,
    });
    patch(
      streets,
      byStreet(frames, subject).map((street) => ({ ...street, current: street.name === frame.street })),
      streetButton,
    );
    const lines = frames.slice(0, view).map(({ seq, kind, text }) => ({ seq, kind, text }));
    patch(log, lines, ({ kind, text }) => h("li", { class: kind === "deal" && "street" }, text));
    log.scrollTop = log.scrollHeight;
  }

  const streetButton = ({ name, seq, equity, current }) =>
    h(
      "button",
      {
        "aria-current": current && "step",
        title: equity && `${hand.players[subject].label}: ${equity} equity`,
        onclick: () => controls.dispatch({ type: "seek", to: seq }),
      },
      h("small", sentence(name)),
      equity && h("b", equity),
    );

  const controls = transport(start(), { chapter: "street", opens, dwell: () => 1100, render, signal });
  controls.dispatch({ type: "receive", events: frames, over: true });
  const review = h("button.chip", { onclick: () => showReview(id, text) }, "Review");
  const top = header(`Hand ${id}`, {
    detail: dotted(hand.title, hero < 0 && "watched", at && day(at)),
    back: "#/hands",
    action: review,
  });
  return h(".replay", top, table.element, h("aside", streets, log), controls.element);
}

/** A tilde marks an equity that was sampled, or averaged over suits that were not told. */
function equityText(frame, seat) {
  const { equity, folded } = frame.players[seat];
  return equity == null || folded ? null : `${frame.equity_exact ? "" : "~"}${percent(equity)}`;
}

function byStreet(frames, seat) {
  return [...new Set(frames.map(({ street }) => street))].map((name) => {
    const onStreet = frames.filter(({ street }) => street === name);
    return { name, seq: onStreet[0].seq, equity: onStreet.map((frame) => equityText(frame, seat)).findLast(Boolean) };
  });
}

function seatView({ currency }, player, seat, frames) {
  const frame = frames.at(-1);
  const { stack, bet, folded, all_in, net } = frame.players[seat];
  const move = frames.findLast(({ actor, street }) => actor === player.actor && street === frame.street)?.action;
  const status = net
    ? money(net, currency, { signed: true })
    : folded
      ? "Fold"
      : all_in
        ? "All in"
        : move && sentence(move);
  return {
    name: player.label,
    detail: player.position !== player.label && player.position,
    stack: money(stack, currency),
    cards: player.cards,
    bet: bet === null ? "?" : bet > 0 && money(bet, currency),
    status,
    folded,
    won: net > 0,
    equity: equityText(frame, seat),
    button: player.position === "BTN",
    active: frame.actor === player.actor,
  };
}

function showReview(id, told) {
  const review = lookUp("review_hand", { hand_id: Number(id) }).then(({ answer }) => h("p.prose", answer));
  sheet("Review", told && h("blockquote.prose", told), later(review));
}
