// Forms and menus. Both open in the browser's own dialog, which keeps them in view and holds the focus.

import { button, byId, element, say } from "./dom.js";

export function askForm(form, send) {
  const fields = form.fields.map((field) => (field.kind === "text" ? textBox : dropDown)(field));
  const values = () => Object.fromEntries(form.fields.map((field, index) => [field.id, fields[index].read()]));
  open(form.title, fields, "Submit", () => send(values()));
}

export function askMenu(menu, send) {
  if (menu.most > 1) {
    const field = choices(menu);
    open(menu.placeholder, [field], "Done", () => send(field.read()));
    return;
  }
  const options = menu.options.map((option) => element("button", { value: option.value }, ...worded(option)));
  const list = element("div", { className: "options", onkeydown: moveWithArrows }, ...options);
  open(menu.placeholder, [{ node: list }], null, (pressed) => send([pressed.value]));
}

// `send` closes the dialog if the bot answers. If not, all that was typed is still there.
function open(title, fields, verb, send) {
  const dialog = byId("dialog");
  const mistake = element("p", { className: "mistake", role: "alert", hidden: true });
  const form = element(
    "form",
    {},
    element("h2", { id: "dialog-title" }, title),
    element("div", { className: "fields" }, ...fields.map((field) => field.node)),
    mistake,
    element(
      "footer",
      {},
      button("Cancel", "", () => dialog.close()),
      verb && element("button", { className: "primary" }, verb),
    ),
  );
  let sending = false;
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (sending) return;
    sending = true;
    say(mistake, (await send(event.submitter)).mistake);
    sending = false;
  };
  form.onkeydown = (event) => {
    if (verb && event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  };
  dialog.replaceChildren(form);
  dialog.showModal();
  form.querySelector(".fields :is(input, textarea, select, button)")?.focus();
}

function textBox(field) {
  const { value, required } = field;
  const box = element(field.long ? "textarea" : "input", { value, required, maxLength: field.most });
  if (field.long) box.rows = Math.min(16, Math.max(3, value.split("\n").length + 1));
  // A long text opens at its start, and not scrolled to its end.
  if (value.split("\n").length > box.rows) box.setSelectionRange(0, 0);
  const hint = field.hint && element("small", {}, field.hint);
  return { node: element("label", {}, element("b", {}, field.label), hint, box), read: () => box.value };
}

function dropDown(menu) {
  const options = menu.options.map(({ value, label, detail, chosen }) =>
    element("option", { value, defaultSelected: chosen }, detail ? `${label}: ${detail}` : label),
  );
  const hasBlank = !menu.required || !menu.options.some((option) => option.chosen);
  const blank = hasBlank && element("option", { value: "" }, "Make a selection");
  const box = element("select", { required: menu.required }, blank, ...options);
  const hint = menu.hint && element("small", {}, menu.hint);
  return { node: element("label", {}, element("b", {}, menu.label), hint, box), read: () => (box.value ? [box.value] : []) };
}

function choices(menu) {
  const boxes = menu.options.map(({ value }) => element("input", { type: "checkbox", name: menu.id, value }));
  const read = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const check = () => {
    const count = read().length;
    const fault = !count ? "Choose at least 1." : count > menu.most ? `Choose at most ${menu.most}.` : "";
    boxes[0].setCustomValidity(fault);
  };
  check();
  const node = element(
    "fieldset",
    { className: "options", onchange: check },
    ...menu.options.map((option, index) => element("label", {}, boxes[index], element("span", {}, ...worded(option)))),
  );
  return { node, read };
}

const worded = (option) => [option.label, option.detail && element("small", {}, option.detail)];

function moveWithArrows(event) {
  const next = { ArrowDown: event.target.nextElementSibling, ArrowUp: event.target.previousElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
