// At the table. What is read sits at the top; everything that is tapped sits at the bottom.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { chat } from "./chat.js";
import { composer } from "./composer.js";
import { feed, tonight } from "./feed.js";
import { glance } from "./glance.js";
import { keypad } from "./keypad.js";
import { send } from "./outbox.js";
import { roster } from "./roster.js";

const STACK = { label: "Log stack", tool: "log_stack" };
const BUY_IN = { label: "Buy in", tool: "add_buyin" };
const REBUYS = [
  { label: "Add on", tool: "add_buyin" },
  { label: "Busted, rebuy", tool: "add_buyin", args: { busted: true } },
];

export function tonightPage({ signal }) {
  const box = composer();
  const parts = [glance(), chat(box.offer, signal), roster(box.offer)];
  const rebuy = h(
    "button.chip",
    { onclick: () => keypad("Buy-in", ...(tonight().state?.open ? REBUYS : [BUY_IN])) },
    "Buy-in",
  );
  const quick = h(
    ".quick",
    h("button.chip", { onclick: () => keypad("Stack", STACK) }, "Stack"),
    rebuy,
    h("button.chip", { onclick: () => send({ text: "Undo", tool: "undo_last", args: {} }) }, icon("undo"), "Undo"),
  );

  function draw() {
    const now = tonight();
    rebuy.firstChild.data = now.state?.open ? "Rebuy" : "Buy-in";
    for (const part of parts) part.draw(now);
  }

  const clock = setInterval(draw, 15_000);
  signal.addEventListener("abort", () => clearInterval(clock));
  feed.addEventListener("change", draw, { signal });
  draw();
  return h(
    ".tonight",
    parts.map(({ element }) => element),
    h(".dock", quick, box.element),
  );
}
