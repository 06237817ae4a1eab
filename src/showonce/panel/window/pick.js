// Picking a value, and the table that it gives.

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
    return told(
      `${picking.name} is read from ${where}.`,
      accept,
      button(picking.items > 1 ? "Each item has several" : "It is a list", "every", { every: true }),
    );
  }
  return told(
    `${picking.name} is read from a list of ${plural(picking.items, "item")}, outlined in the page.`,
    accept,
    picking.proposals > 1 &&
      element(
        "button",
        { id: "another-list", onclick: () => ask("another_list") },
        `Another list (${picking.proposal} of ${picking.proposals})`,
      ),
    button("Just this one", "every", { every: false }),
    button("Add an item", "point", { purpose: "add" }),
    button("Remove an item", "point", { purpose: "remove" }),
  );
}

function tableRows(records) {
  const names = [...new Set(records.flatMap(Object.keys))];
  const line = (tag, texts) => element("tr", {}, ...texts.map((text) => element(tag, { title: text }, text)));
  return [
    line("th", names),
    ...records.map((record) =>
      line(
        "td",
        names.map((name) => record[name] ?? ""),
      ),
    ),
  ];
}

function openPick(open) {
  $("pick").hidden = !open;
  $("open-pick").ariaExpanded = open;
}

function drawPick({ picking, table, pick_name: name, has_list: hasList }) {
  if (name && !picking && !$("pick-name").value && document.activeElement !== $("pick-name")) $("pick-name").value = name;
  if (picking) openPick(true);
  $("pick-form").hidden = Boolean(picking?.request || picking?.every);
  if (redraw($("pick-state"), picking, pickState) && picking) $("pick").scrollIntoView({ block: "nearest" });
  $("preview").hidden = !table.count && !hasList;
  $("preview").firstElementChild.hidden = !table.count;
  redraw($("preview").querySelector("table"), table.records, tableRows);
  setText("preview-count", hasList ? "Does the list go on?" : `${plural(table.count, "record")} on this page`);
}
