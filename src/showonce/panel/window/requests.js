// The shown row's requests, and the table of all rows.

const STATUS = {
  waiting: "To do",
  current: "Now",
  done: "Done",
  parked: "Parked",
  failed: "Failed",
  unsure: "Unsure",
  skipped: "Skipped",
};

function editRequests({ index, line, requests }) {
  setText("editor-title", `Requests of row ${line}`);
  $("editor-text").value = requests.map((one) => one.text).join("\n");
  $("editor-use").onclick = () => ask("edit", { index, requests: lines($("editor-text").value) });
  // The run must not go past a row that is being changed.
  if (state.scene === "running" && state.automatic) ask("pause");
  $("editor").showModal();
}

function servesWhich(step, current) {
  if (!state.requests) return null;
  const names = ["For no request", ...state.requests.row.requests.map((one) => `For “${one.text}”`)];
  return element(
    "select",
    {
      id: `serves-${step}`,
      ariaLabel: "What this step is for",
      onchange: (event) => ask("serves", { step, request: event.target.selectedIndex - 1 }),
    },
    ...names.map((name, at) => new Option(name, at, false, at - 1 === current)),
  );
}

function hintLine(hint) {
  if (!hint) return element("p", { className: "quiet" }, "Nothing on this page fits it so far.");
  return element(
    "div",
    { className: "heading" },
    element("span", {}, hint.sure ? "Best match: " : "Not sure. Nearest: ", element("mark", {}, hint.option)),
    button("Not that one", "reject", {}, "small"),
  );
}

function requestItem(request, at, { hint, kept }) {
  const { text, status, chosen, steps } = request;
  const item = element("li", { className: status, ariaCurrent: status === "current" ? "step" : null });
  const said = element("q", {}, text);
  if (status === "current") item.append(said, hintLine(hint));
  else if (status === "waiting") {
    const turnTo = () => ask("turn_to", { request: text });
    item.append(element("button", { className: "plain", id: `request-${at}`, onclick: turnTo }, said));
  } else {
    const open = openStep === `request-${at}`;
    const toggle = () => {
      openStep = open ? null : `request-${at}`;
      drawRequests(state.requests);
    };
    const keep = choice("checkbox", "The same for every row that says this", {
      id: "keep-request",
      checked: kept.includes(text),
      onchange: (event) => ask("keep", { request: text, keep: event.target.checked }),
    });
    const more = { className: "icon", id: `request-${at}`, ariaLabel: `Change: ${text}`, ariaExpanded: open };
    item.append(
      element("div", { className: "heading" }, element("span", {}, said, ` → ${chosen}`), element("button", { ...more, onclick: toggle }, "⋯")),
    );
    if (open) {
      const advice = element("span", { className: "quiet" }, "The wrong option? Put it right in the page.");
      const serves = steps.length > 0 && servesWhich(steps.at(-1), at);
      item.append(element("div", { className: "options" }, keep, serves, advice));
    }
  }
  return item;
}

function drawRequests(requests) {
  $("requests").hidden = !requests;
  if (!requests) return;
  const list = $("request-list");
  const items = () => requests.row.requests.map((one, at) => requestItem(one, at, requests));
  if (redraw(list, [requests, openStep], items)) centre(list, list.querySelector(".current"));
  $("memo").checked = requests.memo;
}

function chip({ text, status, chosen }, summary) {
  const said = summary && chosen ? `${text} → ${chosen}` : text;
  return element("li", { className: `chip ${status}`, title: chosen }, said);
}

function rowLine(row, summary) {
  const act = (text, onclick) =>
    element("button", { className: "small", id: `${text}-${row.index}`, ariaLabel: `${text}: row ${row.line}`, onclick }, text);
  const settle = (text, action) => act(text, () => ask("settle", { index: row.index, action }));
  const actions = [
    row.editable && act("Edit", () => editRequests(row)),
    summary && row.showable && act("I’ll show it", () => ask("show_row", { index: row.index })),
    ...(summary && row.status === "unsure" ? [settle("It is saved", "done"), settle("It is not saved", "again")] : []),
  ].filter(Boolean);
  const alone = actions.length === 1 && actions[0];
  return element(
    "tr",
    { className: row.status, ariaCurrent: row.status === "current" ? "true" : null },
    element("th", { scope: "row" }, String(row.line)),
    element(
      "td",
      {},
      element(
        "div",
        { className: "heading" },
        element("span", { className: "label" }, row.label),
        alone,
        element("span", { className: `badge ${row.status}` }, STATUS[row.status]),
      ),
      element("ul", { className: summary ? "chosen" : "" }, ...row.requests.map((one) => chip(one, summary))),
      element("p", { className: "quiet" }, row.note),
      actions.length > 1 && element("div", { className: "buttons" }, ...actions),
    ),
  );
}

let centredRow = null;

function drawRows(table) {
  $("rows").hidden = !table;
  if (!table) return;
  if ($("rows").parentElement !== $(state.scene)) $(state.scene).append($("rows"));
  const summary = state.awaited === "end";
  setText("rows-title", summary ? "Summary" : "All rows");
  setText("rows-count", table.counts);
  setText("more-rows", table.more ? `${plural(table.more, "more row")} not listed.` : "");
  redraw($("row-list"), [table.rows, summary], () => table.rows.map((row) => rowLine(row, summary)));
  const current = $("row-list").querySelector("tr.current");
  const place = `${current?.rowIndex} ${$("rows-scroller").clientHeight}`;
  if (place !== centredRow) centre($("rows-scroller"), current);
  centredRow = place;
}

$("edit-requests").onclick = () => editRequests(state.requests.row);
$("memo").onchange = (event) => ask("memo", { allowed: event.target.checked });
