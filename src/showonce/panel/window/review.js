// The questions that Finish asks.

const NOT_NEEDED = "Not needed";

function question(name, id, labels) {
  const select = element(
    "select",
    { id, onchange: markConnected },
    ...labels.map((label) => new Option(label)),
  );
  return element("div", { className: "question" }, element("label", { htmlFor: id }, name), select);
}

function card(title, hint, content) {
  const heading = element("h2", { tabIndex: -1 }, title);
  return content.length
    ? [element("section", {}, heading, element("p", { className: "quiet" }, hint), ...content)]
    : [];
}

function reviewCards({ doubts, columns, warning, program }) {
  const asking = (constant) =>
    doubts.flatMap((doubt, at) =>
      doubt.constant === constant
        ? [
            question(
              doubt.field,
              `doubt-${at}`,
              doubt.options.map((one) => one.label),
            ),
          ]
        : [],
    );
  const spare = columns.map(({ name, parks }, at) =>
    parks
      ? question(name, `column-${at}`, ["Park rows that need it", NOT_NEEDED])
      : element(
          "div",
          { className: "question" },
          name,
          element("span", { id: `column-${at}`, className: "quiet" }, NOT_NEEDED),
        ),
  );
  return [
    ...card(
      "The same for every row",
      "No cell explains these. Keep each, or connect it to a column.",
      asking(true),
    ),
    ...card("Which is it?", "Several explanations fit what you showed.", asking(false)),
    ...card(
      "Columns that no step uses",
      "Connect one above, or go back and show a row that needs it.",
      spare,
    ),
    ...card("The program", "", [
      element("p", { className: "warning" }, warning),
      ...program.split("\n").map((line) => element("pre", {}, line)),
    ]),
  ];
}

const answers = () => state.review.doubts.map((_, at) => $(`doubt-${at}`).selectedIndex);

function markConnected() {
  const connected = answers().flatMap((answer, at) => state.review.doubts[at].options[answer].columns);
  state.review.columns.forEach(
    ({ name }, at) => ($(`column-${at}`).parentElement.hidden = connected.includes(name)),
  );
}

function save(onward) {
  const ignoring = state.review.columns.filter((_, at) => $(`column-${at}`).value === NOT_NEEDED);
  once("save", { answers: answers(), ignoring: ignoring.map((one) => one.name), onward })();
}

function drawReview({ review, onward }) {
  $("save-onward").hidden = !onward;
  $("save").className = onward ? "" : "primary";
  setText("save-onward", onward);
  if (redraw($("review"), review, () => (review ? reviewCards(review) : [])))
    $("review").querySelector("h2")?.focus();
}
