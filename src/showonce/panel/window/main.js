// Draws the state that Python gives to `show`, and wires up the fixed controls.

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
  ask("pick", {
    name: $("pick-name").value,
    attribute: kind === "other" ? $("pick-attribute").value : kind || null,
  });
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
