// A run: the carousel of the row's steps, and whatever needs the person.

function slide({ text, request, depth, status }) {
  const properties = { className: status, style: `margin-left: ${depth * 14}px` };
  const item = element("li", { ...properties, ariaCurrent: status === "current" ? "step" : null });
  item.append(...(request ? [element("q", {}, request), text && ` → ${text}`] : [text]));
  return item;
}

function stepActions({ index, can_reject, can_show_step, can_leave }) {
  return [
    can_reject && button("Not that one", "reject", {}, "small"),
    can_show_step && button("I’ll show this step", "show_step", {}, "small"),
    can_leave && button("I’ll show this row", "show_row", { index }, "small"),
    can_leave && button("Skip for now", "put_off", {}, "small"),
  ].filter(Boolean);
}

function drawCarousel(carousel) {
  $("progress").hidden = !carousel;
  if (!carousel) return;
  const { slides } = carousel;
  const at = slides.findIndex((one) => one.status === "current");
  setText("progress-title", carousel.title);
  setText("progress-count", at < 0 ? "" : `Step ${at + 1} of ${slides.length}`);
  if (redraw($("slides"), slides, () => slides.map(slide))) centre($("slides"), $("slides").children[at]);
  redraw($("step-actions"), { ...carousel, slides: null }, stepActions);
}

const heading = (text) => element("h2", { id: "attention-title", tabIndex: -1 }, text);

function doubtCard({ request, reason, candidates, memo }) {
  const answer = (details) => ask("answer", { ...details, keep: $("keep-answer").checked });
  const offer = (text, details, className) => element("button", { className, onclick: () => answer(details) }, text);
  const words = element("input", { ariaLabel: "The request in other words", placeholder: "In other words…", required: true });
  const reword = (event) => {
    event.preventDefault();
    answer({ say: words.value });
  };
  return [
    heading(`What does “${request}” mean?`),
    element("p", { className: "quiet" }, reason),
    choice("checkbox", "Keep my answer for every row that says this", { id: "keep-answer" }),
    ...candidates.map((name) => offer(name, { choose: [name] }, "candidate")),
    element("form", { className: "buttons", onsubmit: reword }, words, element("button", {}, "Reword")),
    element(
      "div",
      { className: "buttons" },
      state.carousel?.can_leave && button("I’ll show it", "show_row", { index: state.carousel.index }, "small"),
      memo && offer(`Write it into ${memo}`, { memo: true }, "small"),
      offer("Leave it out", { leave_out: true }, "small"),
    ),
  ];
}

function troubleCard({ index, line, status, note, showable }) {
  const titles = { unsure: `Does the site have row ${line}?`, parked: `Row ${line} is parked`, failed: `Row ${line} failed` };
  const actions =
    status === "unsure"
      ? [button("It is saved", "settle", { index, action: "done" }), button("It is not saved", "settle", { index, action: "again" })]
      : [showable && button("I’ll show it", "show_row", { index })];
  return [
    heading(titles[status] ?? `Row ${line}`),
    element("p", {}, note),
    status === "unsure" && element("p", { className: "quiet" }, "Look in the site. Until you say, it is not sent again."),
    element("div", { className: "buttons" }, ...actions),
  ].filter(Boolean);
}

const questionCard = ({ text, choices }) => [
  heading(text),
  ...Object.entries(choices).map(([choice, words]) => button(words, "decide", { choice }, "candidate")),
];

function drawAttention({ doubt, question, troubled, rows, number }) {
  const trouble = rows.rows.find((row) => row.index === troubled);
  const card = () => (doubt ? doubtCard(doubt) : question ? questionCard(question) : trouble ? troubleCard(trouble) : []);
  const needed = doubt ?? question ?? trouble;
  const had = !$("attention").hidden;
  $("attention").hidden = !needed;
  if (redraw($("attention"), needed ? [needed, number] : null, card) && needed) $("attention-title").focus();
  if (had && !needed) $("go").focus();
}

// The words and the command of the main button, and of the one beside it.
function runButtons({ awaited, automatic, paused, rows }) {
  const slower = ["Step by step", "step_by_step"];
  const faster = ["Do the rest automatically", "automate"];
  if (awaited === "end") return [["Close", "close"], rows.open && ["Try the rest", "confirm"]];
  if (awaited === "trouble") return [["Go on", "confirm"]];
  if (!automatic) return [["Confirm", awaited === "step" && "confirm"], faster];
  if (awaited === "step") return [["Resume", "automate"], slower];
  return [["Pause", !awaited && !paused && "pause"]];
}

function drawRunning() {
  drawAttention(state);
  drawCarousel(state.carousel);
  const wanted = runButtons(state);
  ["go", "pace"].forEach((id, at) => {
    const [text, command] = wanted[at] || ["", null];
    $(id).hidden = !text;
    // A disabled button would lose the focus, and Enter is how most steps are confirmed.
    $(id).ariaDisabled = !command;
    $(id).onclick = command ? once(command, command === "confirm" ? { turn: state.number } : {}) : null;
    setText(id, text);
  });
  $("take-back").hidden = $("stop").hidden = state.awaited === "end";
  $("take-back").ariaDisabled = !state.carousel?.can_undo;
  // The button that was just pressed may be gone.
  if (document.activeElement === document.body || !document.activeElement.checkVisibility()) $("go").focus();
}

$("take-back").onclick = once("undo");
$("stop").onclick = once("stop");
// A key that is held down must not confirm step after step, up to the one that saves.
$("go").onkeydown = (event) => !(event.repeat && event.key === "Enter");
