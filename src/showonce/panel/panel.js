// Draws the state that Python gives to `show`, and reports what the person asks for with `send`.
// Text from pages and sheets only ever becomes text nodes.

const WHEN = { before: "Once before", steps: "Every row", after: "Once after" };
const NOT_NEEDED = "Not needed";
const $ = (id) => document.getElementById(id);

let state = null;
let asked = 0;
let openStep = null;
const drawn = new Map();

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function ask(command, details = {}) {
  asked = Math.max(asked, state.answered) + 1;
  document.body.ariaBusy = true;
  send({ command, ...details });
}

// A double click on Next row must not skip a row.
const once = (command) => () => asked <= state.answered && ask(command);
const button = (text, command, details, className = "") =>
  element("button", { className, id: `${command}-${text}`, onclick: () => ask(command, details) }, text);
const plural = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;

// What has not changed is left alone, so that a drag, an open menu or an answer survives an update.
function redraw(container, data, build) {
  const json = JSON.stringify(data);
  if (drawn.get(container) === json) return false;
  drawn.set(container, json);
  const focused = container.contains(document.activeElement) && document.activeElement.id;
  container.replaceChildren(...build(data));
  if (focused) $(focused)?.focus();
  return true;
}

function setText(id, text) {
  // A screen reader announces a message again whenever it is set.
  if ($(id).textContent !== text) $(id).textContent = text;
}

// The clipboard API needs a secure address, and this window has none.
function copy({ name, value }) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", value);
    event.preventDefault();
  };
  document.addEventListener("copy", fill, { once: true });
  document.execCommand("copy");
  setText("notice", `Copied ${name}.`);
}

function cell(data, index) {
  const shown = data.secret ? "••••••" : data.value;
  const chip = element("button", {
    className: "cell",
    id: `cell-${index}`,
    draggable: true,
    title: shown,
    ariaLabel: `Copy ${data.name}: ${shown}`,
    onclick: () => copy(data),
    ondragstart: (event) => {
      event.dataTransfer.setData("text/plain", data.value);
      event.dataTransfer.effectAllowed = "copy";
    },
  }, shown);
  return [
    element("dt", { className: data.used ? "used" : "" }, data.name),
    element("dd", {}, data.value ? chip : element("span", { className: "quiet" }, "empty")),
  ];
}

function drawRow(row) {
  $("row").hidden = !row;
  $("next-row").hidden = !row || row.alone;
  if (!row) return;
  $("sent").hidden = !row.sent;
  $("row-chooser").hidden = row.alone;
  if (document.activeElement !== $("line")) $("line").value = row.line;
  redraw($("cells"), row.cells, (cells) => cells.flatMap(cell));
  const unused = row.cells.filter((one) => !one.used).map((one) => one.name);
  setText("unused", unused.length ? `Not used yet: ${unused.join(", ")}` : "");
}

function stepOptions({ id: step, when, saves }) {
  const often = when && element("select", {
    id: "step-when",
    ariaLabel: "How often",
    onchange: (event) => ask("when", { step, when: event.target.value }),
  }, ...Object.entries(WHEN).map(([value, text]) => new Option(text, value, false, value === when)));
  const saving = saves !== null && element("label", {}, element("input", {
    id: "step-saves",
    type: "checkbox",
    checked: saves,
    onchange: (event) => ask("saves", { step, saves: event.target.checked }),
  }), " This saves");
  return element("div", { className: "options" }, often, saving, button("Remove", "remove", { step }));
}

function stepItem(step) {
  const changeable = step.id !== null;
  const open = changeable && step.id === openStep;
  const toggle = changeable && element("button", {
    className: "icon",
    id: `step-${step.id}`,
    ariaLabel: `Change: ${step.text}`,
    ariaExpanded: open,
    onclick: () => {
      openStep = open ? null : step.id;
      drawSteps();
    },
  }, "⋯");
  const className = `line${step.saves ? " saves" : ""}${changeable ? "" : " derived"}`;
  const line = element("div", { className }, element("span", {}, step.text), toggle);
  return element("li", { style: `margin-left: ${step.depth * 16}px` }, line, open && stepOptions(step));
}

function drawSteps() {
  const known = $("groups").querySelectorAll("li").length;
  redraw($("groups"), [state.groups, openStep], ([groups]) =>
    groups.flatMap(({ title, steps }) => [element("h3", {}, title), element("ol", {}, ...steps.map(stepItem))]));
  const items = $("groups").querySelectorAll("li");
  if (items.length > known) items[items.length - 1].scrollIntoView({ block: "nearest" });
  $("no-steps").hidden = items.length > 0;
  $("undo").disabled = !items.length;
  // It comes a moment after the rest.
  if ("prediction" in state) {
    $("prediction").hidden = !state.prediction;
    const changed = redraw($("prediction"), state.prediction, (sentence) => [`Next: ${sentence}`]);
    if (changed) $("prediction").scrollIntoView({ block: "nearest" });
  }
}

function pickState(picking) {
  if (!picking) return [];
  const told = (text, ...buttons) => [
    element("p", { className: "request" }, text),
    element("p", { className: "warning" }, picking.remark),
    element("div", { className: "buttons" }, ...buttons),
  ];
  if (picking.request) return told(picking.request, button("Cancel", "cancel_pick"));
  const accept = button("Accept", "accept_pick", {}, "primary");
  if (!picking.every) {
    const where = picking.items > 1 ? `each of the ${picking.items} outlined items` : "the outlined place";
    return told(`${picking.name} is read from ${where}.`, accept, button("It is a list", "every", { every: true }));
  }
  return told(
    `${picking.name} is read from a list of ${plural(picking.items, "item")}, outlined in the page.`,
    accept,
    picking.proposals > 1 && element("button", { id: "another-list", onclick: () => ask("another_list") },
      `Another list (${picking.proposal} of ${picking.proposals})`),
    button("Just this one", "every", { every: false }),
    button("Add an item", "point", { purpose: "add" }),
    button("Remove an item", "point", { purpose: "remove" }),
  );
}

function tableRows(records) {
  const names = [...new Set(records.flatMap(Object.keys))];
  const line = (tag, texts) => element("tr", {}, ...texts.map((text) => element(tag, { title: text }, text)));
  return [line("th", names), ...records.map((record) => line("td", names.map((name) => record[name] ?? "")))];
}

function openPick(open) {
  $("pick").hidden = !open;
  $("open-pick").ariaExpanded = open;
}

function drawPick({ picking, table }) {
  if (picking) openPick(true);
  $("pick-form").hidden = Boolean(picking?.request || picking?.every);
  if (redraw($("pick-state"), picking, pickState) && picking) $("pick").scrollIntoView({ block: "nearest" });
  $("preview").hidden = !table.count;
  redraw($("preview").querySelector("table"), table.records, tableRows);
  setText("preview-count", `${plural(table.count, "record")} on this page`);
}

function question(name, id, labels) {
  const select = element("select", { id, onchange: markConnected }, ...labels.map((label) => new Option(label)));
  return element("div", { className: "question" }, element("label", { htmlFor: id }, name), select);
}

function card(title, hint, content) {
  const heading = element("h2", { tabIndex: -1 }, title);
  return content.length ? [element("section", {}, heading, element("p", { className: "quiet" }, hint), ...content)] : [];
}

function reviewCards({ doubts, columns, warning, program }) {
  const asking = (constant) => doubts.flatMap((doubt, at) =>
    doubt.constant === constant ? [question(doubt.field, `doubt-${at}`, doubt.options.map((one) => one.label))] : []);
  const spare = columns.map(({ name, parks }, at) => parks
    ? question(name, `column-${at}`, ["Park rows that need it", NOT_NEEDED])
    : element("div", { className: "question" }, name, element("span", { id: `column-${at}`, className: "quiet" }, NOT_NEEDED)));
  return [
    ...card("The same for every row", "No cell explains these. Keep each, or connect it to a column.", asking(true)),
    ...card("Which is it?", "Several explanations fit what you showed.", asking(false)),
    ...card("Columns that no step uses", "Connect one above, or go back and show a row that needs it.", spare),
    ...card("The program", "", [element("p", { className: "warning" }, warning), ...program.split("\n").map((line) => element("pre", {}, line))]),
  ];
}

const answers = () => state.review.doubts.map((_, at) => $(`doubt-${at}`).selectedIndex);

function markConnected() {
  const connected = answers().flatMap((answer, at) => state.review.doubts[at].options[answer].columns);
  state.review.columns.forEach(({ name }, at) => ($(`column-${at}`).parentElement.hidden = connected.includes(name)));
}

function save() {
  const ignoring = state.review.columns.filter((_, at) => $(`column-${at}`).value === NOT_NEEDED);
  if (asked <= state.answered) ask("save", { answers: answers(), ignoring: ignoring.map((one) => one.name) });
}

function drawReview(review) {
  const left = !review && !$("review").hidden;
  $("teaching").hidden = $("teaching-buttons").hidden = Boolean(review);
  $("review").hidden = $("review-buttons").hidden = !review;
  setText("mode", review ? "Check, then save" : "Watching");
  if (redraw($("review"), review, () => (review ? reviewCards(review) : []))) $("review").querySelector("h2")?.focus();
  if (left) $("finish").focus();
}

globalThis.show = (given) => {
  if (!state) openPick(!given.row);
  state = given;
  document.body.ariaBusy = asked > state.answered;
  drawRow(state.row);
  drawSteps();
  drawPick(state);
  drawReview(state.review);
  setText("error", state.error);
  setText("notice", state.notice);
};

$("undo").onclick = () => ask("undo");
$("next-row").onclick = once("next_row");
$("all-pages").onclick = once("all_pages");
$("finish").onclick = once("finish");
$("back").onclick = () => ask("back");
$("save").onclick = save;
$("row-before").onclick = () => ask("step_row", { by: -1 });
$("row-after").onclick = () => ask("step_row", { by: 1 });
$("line").onchange = (event) => ask("take_row", { line: event.target.valueAsNumber || 0 });
$("line").onblur = (event) => asked <= state.answered && (event.target.value = state.row.line);
$("pick-kind").onchange = (event) => ($("pick-other").hidden = event.target.value !== "other");
$("open-pick").onclick = () => {
  openPick($("pick").hidden);
  $("pick-name").focus();
};
$("pick-form").onsubmit = (event) => {
  event.preventDefault();
  const kind = $("pick-kind").value;
  ask("pick", { name: $("pick-name").value, attribute: kind === "other" ? $("pick-attribute").value : kind || null });
  $("pick-name").value = "";
};

addEventListener("keydown", (event) => {
  const undoes = event.key === "z" && (event.ctrlKey || event.metaKey) && !event.target.matches("input");
  if (undoes && !state.review) ask("undo");
  if (event.key === "Escape" && state.picking?.request) ask("cancel_pick");
});
// The browser would go to whatever is dropped here.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.target.matches("input") || event.preventDefault());
}
