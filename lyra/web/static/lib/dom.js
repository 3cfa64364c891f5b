// Building the page. Strings only ever become text nodes, so nothing that a person or a model wrote is markup.

/** h("button.chip", { onclick }, "text", child, [more]). Null and false are left out; "--x" sets a CSS variable. */
export const h = (name, ...rest) => build((tag) => document.createElement(tag), name, rest);
export const svg = (name, ...rest) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), name, rest);

const present = (value) => value != null && value !== false && value !== "";

function build(create, name, rest) {
  const [tag, ...classes] = name.split(".");
  const element = create(tag || "div");
  const { class: more = [], ...attributes } = rest[0]?.constructor === Object ? rest.shift() : {};
  element.classList.add(...[classes, more].flat().filter(present));
  for (const [key, value] of Object.entries(attributes)) {
    if (!present(value)) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  return fill(element, rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(present));
  return element;
}

const drawnFrom = new WeakMap();

/** Show `items`, keeping the nodes of those that did not change: no flicker, lost focus or restarted animation. */
export function patch(element, items, render) {
  const old = new Map([...element.children].map((node) => [drawnFrom.get(node), node]));
  const nodes = items.map((item) => {
    const key = JSON.stringify(item);
    const node = old.get(key) ?? render(item);
    old.delete(key);
    drawnFrom.set(node, key);
    return node;
  });
  const wanted = new Set(nodes);
  for (const node of [...element.children]) if (!wanted.has(node)) node.remove();
  nodes.forEach(
    (node, at) => element.children[at] === node || element.insertBefore(node, element.children[at] ?? null),
  );
}
