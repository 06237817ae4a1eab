// The row to enter.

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
  const chip = element(
    "button",
    {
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
    },
    shown,
  );
  return [
    element("dt", {}, data.name),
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
  // A cell that is drawn anew under the pointer loses its drag or click, so the ticks are set apart.
  const cells = row.cells.map(({ used, ...rest }) => rest);
  redraw($("cells"), cells, () => cells.flatMap(cell));
  $("cells")
    .querySelectorAll("dt")
    .forEach((term, at) => term.classList.toggle("used", Boolean(row.cells[at].used)));
  const unused = row.cells.filter((one) => !one.used && !state.replacing).map((one) => one.name);
  setText("unused", unused.length ? `Not used yet: ${unused.join(", ")}` : "");
}
