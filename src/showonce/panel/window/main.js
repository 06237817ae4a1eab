// Draws the state that Python gives to `show`, and wires up the fixed controls.

const SCENES = { naming: drawNaming, teaching: drawTeaching, running: drawRunning, trying: drawTrying };
// Where the keyboard begins in each part of the window.
const FIRST = { naming: "named", teaching: "finish", running: "go", trying: "ask" };
let part = null;

function drawHeader({ stages, turn }) {
  redraw($("stages"), stages ?? null, () =>
    (stages?.names ?? []).map((name, at) => element("li", { ariaCurrent: at === stages.current ? "step" : null }, name)),
  );
  $("turn").className = turn.yours ? "yours" : "";
  redraw($("turn"), turn, () => [
    element("strong", {}, turn.yours ? "Your turn " : "showonce’s turn "),
    turn.text,
    element("span", { className: "spoken" }, turn.step),
  ]);
}

function drawTeaching() {
  $("cancel").hidden = !state.detour;
  $("open-pick").hidden = Boolean(state.replacing);
  setText("finish", state.replacing ? "Use this" : "Finish");
  $("words").hidden = !state.sentence;
  setText("words-title", state.title ?? "");
  redraw($("sentence"), state.sentence ?? [], sentenceParts);
  drawRow(state.row);
  drawRequests(state.requests);
  drawSteps();
  drawPick(state);
  drawReview(state);
}

globalThis.show = (given) => {
  if (given.scene !== state?.scene) {
    $("editor").close("cancel");
    openPick(!given.row);
  }
  state = given;
  const before = part;
  part = state.review ? "review" : state.scene;
  for (const name of [...Object.keys(SCENES), "review"]) $(name).hidden = $(`${name}-buttons`).hidden = name !== part;
  document.body.ariaBusy = asked > state.answered;
  drawHeader(state);
  SCENES[state.scene]();
  drawRules(state.rules ?? []);
  drawRows(state.rows);
  setText("error", state.error);
  setText("notice", state.notice);
  if (before && before !== part) $(FIRST[part])?.focus();
};

$("cancel").onclick = once("cancel");
$("undo").onclick = () => ask("undo");
$("next-row").onclick = once("next_row");
$("all-pages").onclick = once("all_pages");
$("finish").onclick = once("finish");
$("back").onclick = () => ask("back");
$("save").onclick = () => save(false);
$("save-onward").onclick = () => save(true);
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
  const undoes = event.key === "z" && (event.ctrlKey || event.metaKey) && !event.target.matches("input, textarea");
  if ($("editor").open) return;
  if (undoes && (part === "teaching" || part === "running")) ask("undo");
  if (event.key === "Escape" && part === "running" && state.automatic) ask("pause");
  if (event.key === "Escape" && state.picking?.request) ask("cancel_pick");
});
// The browser would go to whatever is dropped here.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => event.target.matches("input") || event.preventDefault());
}
