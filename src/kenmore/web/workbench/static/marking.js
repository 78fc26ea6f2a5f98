// The editor of a document's events. Offsets count code points, as Python's do.

const COLOURS = 6;
let sheet = null;

export const hasUnsavedMarks = () => Boolean(sheet?.changed);

export function openSheet() {
  const holder = document.querySelector("#sheet");
  sheet = holder && JSON.parse(holder.dataset.sheet);
  if (!sheet) return;
  // Maps, since a role may have any name.
  const events = sheet.events.map(({ type, roles }) => ({ type, roles: new Map(Object.entries(roles)) }));
  const roles = [...new Set([...sheet.roles, ...events.flatMap((event) => [...event.roles.keys()])])];
  Object.assign(sheet, { events, roles, letters: [...sheet.text], view: holder.querySelector(".text"), current: 0 });
  if (!events.length) addEvent();
  holder.querySelector("#add-event").onclick = editing(addEvent);
  holder.querySelector("#add-role").onclick = editing(addRole);
  holder.querySelector("#role").onkeydown = ({ key }) => {
    if (key === "Enter") editing(addRole)();
  };
  draw();
}

const editing = (change) => () => {
  change();
  sheet.changed = true;
  document.activeElement.blur();
  draw();
};

function addEvent() {
  sheet.current = sheet.events.push({ type: sheet.types[0] ?? "event", roles: new Map() }) - 1;
}

function addRole() {
  const input = document.querySelector("#role");
  const name = input.value.trim();
  if (!name) return;
  const role = sheet.roles.find((known) => known.toLowerCase() === name.toLowerCase()) ?? name;
  if (!sheet.roles.includes(role)) sheet.roles.push(role);
  input.value = "";
  fill(sheet.current, role);
}

// The selection takes the place of any filler of that role that it overlaps.
function fill(index, role) {
  sheet.current = index;
  if (!sheet.selected) return;
  const [start, end] = sheet.selected;
  const { roles } = sheet.events[index];
  const apart = (roles.get(role) ?? []).filter(([{ at }]) => !at || at[1] <= start || end <= at[0]);
  roles.set(role, [...apart, [{ text: slice(start, end), start, at: [start, end] }]]);
  sheet.selected = null;
  getSelection().removeAllRanges();
}

const slice = (start, end) => sheet.letters.slice(start, end).join("");

function offsetOf(node, offset) {
  const range = new Range();
  range.selectNodeContents(sheet.view);
  const side = range.comparePoint(node, offset);
  if (side) return side < 0 ? 0 : sheet.letters.length;
  range.setEnd(node, offset);
  return [...range.toString()].length;
}

// A selection is remembered while the user turns to the panel.
document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (!sheet || !selection.rangeCount || !selection.getRangeAt(0).intersectsNode(sheet.view)) return;
  const range = selection.getRangeAt(0);
  let start = offsetOf(range.startContainer, range.startOffset);
  let end = offsetOf(range.endContainer, range.endOffset);
  while (start < end && !sheet.letters[start].trim()) start++;
  while (start < end && !sheet.letters[end - 1].trim()) end--;
  sheet.selected = start < end ? [start, end] : null;
  drawHint();
});

// Strings become text nodes, and never markup.
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const colourOf = (role) => `role-${sheet.roles.indexOf(role) % COLOURS}`;

function draw() {
  drawText();
  drawHint();
  document.querySelector("#events").replaceChildren(...sheet.events.map(eventCard));
  writeAnswer();
}

function writeAnswer() {
  const events = sheet.events.map(({ type, roles }) => ({ type, roles: Object.fromEntries(roles) }));
  const disabled = !document.querySelector(".chip"); // That there is no event is said with its own key.
  Object.assign(document.querySelector("#save"), { value: JSON.stringify(events), disabled });
}

function drawHint() {
  const next = sheet.roles.length ? "choose their role" : "name their role below";
  const hint = sheet.selected ? `“${slice(...sheet.selected)}”: now ${next}.` : `Select words in the text, then ${next}.`;
  document.querySelector("#selected").textContent = hint;
}

function drawText() {
  const spans = sheet.events.flatMap(({ roles }) =>
    [...roles].flatMap(([role, things]) => things.filter(([{ at }]) => at).map(([{ at }]) => [...at, role])),
  );
  spans.sort((a, b) => a[1] - a[0] - (b[1] - b[0]));
  const edges = [...new Set([0, sheet.letters.length, ...spans.flatMap((span) => span.slice(0, 2))])].sort((a, b) => a - b);
  const pieces = edges.slice(1).map((end, i) => {
    const [, , role] = spans.find(([first, stop]) => first <= edges[i] && end <= stop) ?? [];
    const words = slice(edges[i], end);
    return role === undefined ? words : element("mark", { className: colourOf(role), title: role }, words);
  });
  sheet.view.replaceChildren(...pieces);
}

function eventCard(event, index) {
  const type = element("input", { value: event.type, ariaLabel: "Type of event", title: "Type of event" });
  type.setAttribute("list", "types");
  type.oninput = () => {
    [event.type, sheet.changed] = [type.value, true];
    writeAnswer();
  };
  const remove = editing(() => {
    sheet.events.splice(index, 1);
    sheet.current = 0;
    if (!sheet.events.length) addEvent();
  });
  const head = element("div", { className: "row quiet" }, `Event ${index + 1}, of type`, type, cross("Remove this event", remove));
  const rows = sheet.roles.map((role, place) => roleRow(event, index, role, place + 1));
  return element("section", { className: index === sheet.current ? "event current" : "event" }, head, ...rows);
}

function roleRow({ roles }, index, role, key) {
  const button = element("button", { className: "role", onclick: editing(() => fill(index, role)) }, role);
  if (index === sheet.current && key < 10) {
    button.dataset.key = key;
    button.prepend(element("kbd", {}, key));
  }
  const chips = (roles.get(role) ?? []).map((thing) => {
    const [{ text, at }] = thing;
    const remove = editing(() => roles.set(role, roles.get(role).filter((other) => other !== thing)));
    const title = at ? "" : "These exact words are not in the text";
    return element("span", { className: `chip ${at ? colourOf(role) : ""}`, title }, text, cross(`Remove ${text}`, remove));
  });
  return element("div", { className: "slot" }, button, element("div", {}, ...chips));
}

const cross = (ariaLabel, onclick) => element("button", { className: "cross", ariaLabel, onclick }, "×");
