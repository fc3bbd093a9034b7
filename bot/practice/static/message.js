// Drawing one message.

import { button, element } from "./dom.js";

const UNITS = { year: 31_536_000, month: 2_592_000, day: 86_400, hour: 3600, minute: 60 };

export function drawMessage(message, seat, actions) {
  // The one place where a message becomes markup: the server's Markdown library has escaped all of its text.
  const text = element("div", { className: "text", innerHTML: message.html });
  for (const mention of text.querySelectorAll(".command")) mention.onclick = () => actions.begin(mention.textContent);
  tellTimes(text);
  const node = element(
    "article",
    { className: message.private ? "message private" : "message", tabIndex: -1 },
    drawCause(message.cause),
    text,
    ...message.files.map((file) => drawFile(file, seat)),
    ...message.rows.map((row) =>
      element("div", { className: "controls" }, ...row.map((control) => drawControl(message.id, control, actions))),
    ),
    message.private &&
      element(
        "footer",
        {},
        "Only you can see this · ",
        button("Dismiss", "link", () => actions.dismiss(message.id)),
      ),
  );
  node.dataset.id = message.id;
  return node;
}

export function tellTimes(within) {
  for (const time of within.querySelectorAll("time")) {
    const when = new Date(time.dataset.seconds * 1000);
    time.title = when.toLocaleString(undefined, { dateStyle: "full", timeStyle: "short" });
    const words = relative((when - Date.now()) / 1000);
    if (time.textContent !== words) time.textContent = words;
  }
}

function relative(seconds) {
  const unit = Object.keys(UNITS).find((name) => Math.abs(seconds) >= UNITS[name]);
  return unit ? new Intl.RelativeTimeFormat("en").format(Math.trunc(seconds / UNITS[unit]), unit) : "just now";
}

function drawCause(cause) {
  if (!cause) return null;
  const what = cause.what && element("span", { className: "what" }, cause.what);
  return element("p", { className: "cause" }, element("b", {}, cause.seat), ` ${cause.verb} `, what);
}

function drawFile(file, seat) {
  const address = `${file.path}?${new URLSearchParams({ seat })}`;
  if (file.picture) {
    const picture = element("img", { src: address, alt: file.alt });
    return element("a", { className: "picture", href: address, target: "_blank" }, picture);
  }
  const size = element("small", {}, `${Math.ceil(file.size / 1024).toLocaleString()} KiB`);
  return element("a", { className: "download", href: address, download: file.name }, `↓ ${file.name}`, size);
}

function drawControl(message, control, actions) {
  if (control.kind === "button") return button(control.label, control.style, () => actions.press(message, control.id));
  const menu = button(control.placeholder, "menu", () => actions.openMenu(message, control));
  menu.ariaHasPopup = "dialog";
  return menu;
}
