// The files on opponents.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, day, dotted } from "../lib/format.js";
import { iconButton } from "../lib/icons.js";
import { header, paged, result, row, search, section, sheet } from "../lib/parts.js";
import { send } from "../tonight/outbox.js";
import { handList } from "./hands.js";

const READS_AT_A_GLANCE = 5;

export function playersPage({ query }) {
  const none = (q) => (q ? "Nobody on file matches that." : "No players yet. Tell Lyra who is at your table.");
  const find = (q) => paged((page) => get("players", { q, ...page }), playerRow, none(q));
  return h(".page", header("Players"), search("A name, a look or a venue", query, find));
}

const playerRow = ({ id, label, name, descriptor, style, venue, last_seen, reads, hands }) =>
  row(
    `#/players/${id}`,
    label,
    dotted(name && descriptor, reads && count(reads, "read"), hands && count(hands, "hand"), venue, day(last_seen)),
    style && h("span.badge", style),
  );

export async function playerPage({ parts: [id] }) {
  const [file, hands] = await Promise.all([get(`players/${id}`), handList({ player: id }, "No hands with them yet.")]);
  const addRead = () =>
    sheet(
      file.label,
      readForm(file, () => (location.hash = "#/table")),
    );
  const top = header(file.label, { back: "#/players", action: h("button.chip", { onclick: addRead }, "Add a read") });
  return h(".page", top, about(file), section("Reads", readList(file.reads)), section("Hands", hands));
}

/** What fits in a glance between hands. */
export const playerFile = (file) =>
  h(
    ".file",
    about(file),
    readList(file.reads.slice(0, READS_AT_A_GLANCE)),
    h("a.dim", { href: `#/players/${file.id}` }, "Whole file and hands ›"),
  );

function about({ name, descriptor, aliases, venue, last_seen, style, tendencies, hands, net_against }) {
  const shown = hands.filter(({ showed }) => showed).map(({ showed }) => showed);
  return h(
    ".about",
    h(
      "p.dim",
      dotted(name && descriptor, aliases.length && `also ${aliases.join(", ")}`, venue, `last seen ${day(last_seen)}`),
    ),
    h(
      ".habits",
      style && h("span.badge.warn", style),
      Object.entries(tendencies).map(([habit, times]) => h("span.badge", `${habit} ×${times}`)),
    ),
    shown.length > 0 && h("p.dim", `Showed ${shown.slice(0, 8).join(", ")}`),
    Object.entries(net_against).map(([currency, net]) =>
      h("p.dim", "You are ", result(net, currency), " in told hands with them"),
    ),
  );
}

const readList = (reads) =>
  reads.length
    ? h(
        "ul.lines",
        reads.map(({ at, note }) => h("li.prose", note, h("small", day(at)))),
      )
    : h("p.dim", "No reads yet.");

export function readForm({ id, label }, done) {
  const input = h("input", {
    placeholder: "What did they do?",
    "aria-label": "Read",
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
  });

  function onsubmit(event) {
    event.preventDefault();
    const note = input.value.trim();
    if (!note) return;
    send({ text: `${label}: ${note}`, tool: "add_read", args: { note, villain_id: id } });
    done();
  }

  return h(
    "form.composer",
    { onsubmit },
    input,
    iconButton("send", "Save the read", { type: "submit", class: "primary" }),
  );
}
