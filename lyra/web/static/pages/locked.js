// Pairing this device with the server.

import { h } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { forget, save } from "../lib/storage.js";
import { waiting } from "../tonight/outbox.js";

/** Keep the token out of a link, or one pasted alone. */
export function takeToken(text) {
  const token = text.trim().match(/(?:^|#token=)([\w-]{32,})$/)?.[1];
  if (token) save("token", token);
  return Boolean(token);
}

export function lockedPage(unlocked) {
  forget("tonight");
  const input = h("input", {
    placeholder: "Paste the link",
    "aria-label": "Link",
    autocomplete: "off",
    required: true,
  });
  const complaint = h("p.down", { role: "alert" });

  function onsubmit(event) {
    event.preventDefault();
    if (takeToken(input.value)) unlocked();
    else complaint.textContent = "That link has no token. Copy all of it.";
  }

  const unsent = waiting().length;
  return h(
    "form.locked",
    { onsubmit },
    h("img", { src: "/icon.svg", alt: "", width: 96 }),
    h("h1", "Lyra is locked"),
    h("p.dim", "Open the link that ", h("code", "lyra web"), " printed, or scan its QR code."),
    unsent > 0 && h("p.dim", `${count(unsent, "unsent message")} will go as soon as you do.`),
    input,
    h("button.chip.primary", "Unlock"),
    complaint,
  );
}
