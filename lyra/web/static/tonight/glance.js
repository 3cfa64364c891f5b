// Stack, net and clock. A tap veils them and the chat from a neighbour's eyes.

import { sparkline } from "../lib/charts.js";
import { fill, h } from "../lib/dom.js";
import { dotted, duration, money } from "../lib/format.js";
import { figure, result } from "../lib/parts.js";
import { load, save } from "../lib/storage.js";

export function glance() {
  const [where, figures] = [h(".where"), h("button.figures", { title: "Hide or show", onclick })];
  const veil = () => figures.setAttribute("aria-pressed", Boolean(load("veiled")));

  function onclick() {
    save("veiled", !load("veiled"));
    veil();
  }

  function draw({ state, stack_line, received, offline }) {
    const { open, stack, net, currency, stale, minutes, on_break, gator, stakes, venue } = state ?? {};
    const since = open && !on_break ? (Date.now() - received) / 60_000 : 0;
    fill(
      where,
      h("span.grow", open ? dotted(stakes, venue) || "In play" : minutes == null ? "No session yet" : dotted("Last session", stakes, venue)),
      gator && h("span.badge.on", "Alligator blood"),
      offline && h("span.badge.warn", { role: "status" }, "No signal"),
    );
    fill(
      figures,
      figure(open && stale ? "Last count" : "Stack", money(stack, currency)),
      figure("Net", result(net, currency)),
      figure(on_break ? "On a break" : "Clock", duration(minutes == null ? null : minutes + since)),
      h(".spark", sparkline(stack_line.map((point) => [Date.parse(point.at), point.net]), 0)), // net, or a rebuy would look like a win
    );
  }

  veil();
  return { element: h("header.glance", where, figures), draw };
}
