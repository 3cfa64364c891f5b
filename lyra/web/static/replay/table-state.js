// A tournament table after any event. Each hand opens with a full snapshot, so a seek replays one hand at most.

export const opensHand = ({ type }) => type === "hand_start" || type === "table_start";

/** The events of the hand on screen, up to the one at `seq`. */
export function handSoFar(events, seq) {
  let first = seq;
  while (first > 1 && !opensHand(events.get(first))) first -= 1;
  return Array.from({ length: seq - first + 1 }, (_, at) => events.get(first + at));
}

export function tableAfter([opening, ...rest]) {
  const seats = opening.seats.map((seat) => ({ ...seat, out: seat.stack === 0, cards: [], bet: 0, won: 0 }));
  const table = { ...opening, seats, board: [], pot: 0 };
  for (const event of rest) apply(table, event);
  return table;
}

function apply(table, event) {
  const seat = table.seats.find((one) => one.seat === event.seat);
  if (["board", "show", "payout"].includes(event.type)) {
    for (const one of table.seats) Object.assign(one, { bet: 0, move: null });
  }
  table.pot = event.pot ?? table.pot;
  if (seat) Object.assign(seat, { stack: event.stack ?? seat.stack, bet: event.bet ?? seat.bet });

  if (event.type === "deal" || event.type === "show") seat.cards = event.cards;
  else if (event.type === "board") table.board = event.cards;
  else if (event.type === "action") Object.assign(seat, { move: event.move, folded: event.move === "fold" });
  else if (event.type === "payout") seat.won += event.amount;
  else if (event.type === "eliminated") Object.assign(seat, { out: true, place: event.place });
  else if (event.type === "table_end") {
    for (const { seat: number, place } of event.standings) table.seats.find((one) => one.seat === number).place = place;
  }
}
