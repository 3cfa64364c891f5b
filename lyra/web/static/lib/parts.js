// The pieces that every page is made of.

import { Refusal } from "./api.js";
import { fill, h } from "./dom.js";
import { money, tone } from "./format.js";
import { icon, iconButton } from "./icons.js";

/** Marks the page at which the player came in: from any other, Back can retrace their steps. */
export const ENTRANCE = "entrance";

function retrace(event) {
  if (history.state === ENTRANCE) return;
  event.preventDefault();
  history.back();
}

export const header = (title, { detail, back, action } = {}) =>
  h(
    "header.top",
    back && h("a.round", { href: back, "aria-label": "Back", onclick: retrace }, icon("back")),
    h(".grow", h("h1", title), detail && h("p.dim", detail)),
    action,
  );

export const section = (title, ...content) => h("section", h("h2", title), content);
export const empty = (...text) => h("p.empty", text);
export const figure = (label, value, detail) =>
  h(".figure", h("small", label), h("strong", value), detail && h("small", detail));
export const result = (amount, currency) =>
  h("span.amount", { class: tone(amount) }, money(amount, currency, { signed: true }));

export const row = (href, title, detail, end) =>
  h("a.row", { href }, h(".grow", h(".title", title), detail && h(".dim", detail)), end);

export function problem(error) {
  if (error instanceof Refusal) return h("p.empty", { role: "alert" }, `Lyra could not show this: ${error.message}`);
  console.error(error);
  return h("p.empty", { role: "alert" }, "Lyra cannot be reached. What you type at the table is kept until she can.");
}

/** A box that fills itself when `content` resolves. */
export function later(content) {
  const box = h(".later", empty("Loading…"));
  content.catch(problem).then((nodes) => fill(box, nodes));
  return box;
}

/** A panel that rises from the bottom, within reach of a thumb. */
export function sheet(title, ...content) {
  const close = () => dialog.close();
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove(), onclick: ({ target }) => target === dialog && close() },
    h(".sheet", h("header", h("h2.grow", title), iconButton("close", "Close", { onclick: close })), content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

const PAGE = 50;

/** Rows from `fetchRows({ limit, offset })`, a page at a time. */
export async function paged(fetchRows, render, whenNone) {
  const list = h(".rows");
  const more = h(
    "button.chip.more",
    { onclick: () => extend().catch((error) => more.replaceWith(problem(error))) },
    "Show more",
  );

  async function extend() {
    more.disabled = true;
    const rows = await fetchRows({ limit: PAGE, offset: list.children.length });
    list.append(...rows.map(render));
    more.disabled = false;
    more.hidden = rows.length < PAGE;
  }

  await extend();
  return list.children.length ? [list, more] : empty(whenNone);
}

/** A search box over `find(words)`. The words live in the address, so Back returns to them. */
export function search(placeholder, query, find) {
  const found = h("div");
  const input = h("input", {
    type: "search",
    placeholder,
    "aria-label": "Search",
    value: query.get("q"),
    oninput,
    autocomplete: "off",
  });
  let timer, latest;

  async function show() {
    const mine = (latest = find(input.value.trim()).catch(problem));
    const nodes = await mine;
    if (mine === latest) fill(found, nodes);
  }

  function oninput() {
    history.replaceState(
      history.state,
      "",
      `${location.hash.split("?")[0]}?${new URLSearchParams({ q: input.value })}`,
    );
    clearTimeout(timer);
    timer = setTimeout(show, 200);
  }

  show();
  return [input, found];
}
