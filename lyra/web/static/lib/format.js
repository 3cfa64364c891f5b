// Numbers and times for people.

export const UNKNOWN = "–";

/** "$1,300", "−£12.50", or bare chips when there is no currency. */
export function money(amount, currency, { signed = false } = {}) {
  if (amount == null) return UNKNOWN;
  const digits = Number.isInteger(amount) ? 0 : 2;
  return amount
    .toLocaleString("en-US", {
      ...(currency && { style: "currency", currency }),
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
      signDisplay: signed ? "exceptZero" : "auto",
    })
    .replace("-", "−");
}

export const tone = (amount) => (amount > 0 ? "up" : amount < 0 ? "down" : null);
export const percent = (share, digits = 0) => (share == null ? UNKNOWN : `${(share * 100).toFixed(digits)}%`);
export const count = (n, noun) => `${n.toLocaleString("en-US")} ${noun}${n === 1 ? "" : "s"}`;
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1).replaceAll("_", " ");

export const duration = (minutes) =>
  minutes == null ? UNKNOWN : `${Math.floor(minutes / 60)}:${String(Math.floor(minutes % 60)).padStart(2, "0")}`;

// A time is shown as the clock read where it was told, wherever the phone is now.
const asTold = (iso) => new Date(`${iso.slice(0, 10)}T${iso.slice(11, 19) || "00:00"}`);
export const clock = (iso) => asTold(iso).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
export const day = (iso) => asTold(iso).toLocaleDateString([], { day: "numeric", month: "short", year: "numeric" });

/** Now, in ISO 8601 with this device's offset. */
export function now() {
  const time = new Date();
  const east = -time.getTimezoneOffset();
  const local = new Date(time.getTime() + east * 60_000).toISOString().slice(0, -1);
  return `${local}${east < 0 ? "-" : "+"}${duration(Math.abs(east)).padStart(5, "0")}`;
}
