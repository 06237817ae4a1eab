// A question: naming its parameters, its rules, and trying it.

const OTHER = "Something else…";

const sentenceParts = (parts) =>
  parts.map((part) =>
    typeof part === "string" ? part : element("mark", {}, part.value, element("small", {}, part.name)),
  );

function labelled(text, control) {
  return element("div", { className: "question" }, element("label", { htmlFor: control.id }, text), control);
}

function parameterCard({ start, words, name, opposites, lists, chosen, values, example }) {
  const change = (command, key, read = (value) => value) => (event) =>
    ask(command, { start, [key]: read(event.target.value) });
  const source = (text, at) =>
    choice("radio", text, {
      name: `list-${start}`,
      id: `list-${start}-${at}`,
      checked: chosen === at,
      onchange: () => ask("list", { start, chosen: at }),
    });
  const sources = lists.map(({ title, values, count }, at) =>
    source(`${title ? `${title}: ` : ""}${values.join(", ")}${count > values.length ? `… (${count})` : ""}`, at),
  );
  const edit = element("textarea", {
    id: `values-${start}`,
    ariaLabel: `Values of ${name}, one a line`,
    rows: 6,
    value: values.join("\n"),
    onchange: change("values", "values", lines),
  });
  const shown = { id: `example-${start}`, onchange: change("example", "example") };
  return element(
    "section",
    { ariaLabel: `Parameter ${name}` },
    element(
      "div",
      { className: "heading" },
      element("h2", {}, element("mark", {}, words)),
      element("button", { className: "small", id: `unmark-${start}`, onclick: () => ask("unmark", { start }) }, "Remove"),
    ),
    labelled("Name", element("input", { id: `name-${start}`, value: name, onchange: change("rename", "name") })),
    !opposites &&
      element(
        "fieldset",
        {},
        element("legend", {}, lists.length ? "Its values" : "This page has no list with these words."),
        ...sources,
        source("No list: any value", null),
        element("details", {}, element("summary", {}, "Edit the values"), edit),
      ),
    labelled(
      "I will show it for",
      values.length
        ? element("select", shown, ...values.map((one) => new Option(one, one, false, one === example)))
        : element("input", { ...shown, value: example }),
    ),
  );
}

function drawNaming() {
  if ($("question-text").value !== state.text) $("question-text").value = state.text;
  redraw($("marked"), state.sentence, sentenceParts);
  redraw($("parameters"), state.parameters, (parameters) => parameters.map(parameterCard));
}

function drawRules(rules) {
  $("rules").hidden = !rules.length;
  const after = state.scene === "trying" ? $("trying").firstElementChild : $("steps");
  if (after.nextElementSibling !== $("rules")) after.after($("rules"));
  redraw($("rule-list"), rules, () =>
    rules.map(({ key, title, options, current }, at) =>
      element(
        "fieldset",
        {},
        element("legend", {}, title),
        ...options.map((option, number) =>
          choice("radio", option, {
            name: `rule-${at}`,
            id: `rule-${at}-${number}`,
            checked: option === current,
            onchange: () => ask("rule", { key, option }),
          }),
        ),
      ),
    ),
  );
}

function valueChooser({ name, values, value }, at) {
  const listed = values.includes(value);
  const other = element("input", {
    id: `other-${at}`,
    ariaLabel: `Another value for ${name}`,
    value: listed ? "" : value,
    hidden: listed,
    oninput: drawCases,
    onkeydown: (event) => {
      if (event.key === "Enter") $("ask").click();
    },
  });
  const onchange = () => {
    other.hidden = select.selectedIndex < values.length;
    drawCases();
    $("case").value = name;
  };
  const select = element("select", { id: `value-${at}`, onchange }, ...[...values, OTHER].map((one) => new Option(one, one)));
  select.selectedIndex = listed ? values.indexOf(value) : values.length;
  const line = labelled(name, select);
  line.append(other);
  return line;
}

const chosenValues = () =>
  Object.fromEntries(
    state.parameters.map(({ name }, at) => [name, $(`${$(`other-${at}`).hidden ? "value" : "other"}-${at}`).value]),
  );

function drawCases() {
  const known = $("case").value;
  const values = Object.entries(chosenValues());
  $("case").replaceChildren(...values.map(([name, value]) => new Option(`${name} is ${value}`, name, false, name === known)));
}

function replyLines(reply) {
  if (!reply) return [];
  const said =
    reply.text === null
      ? element("p", { className: "answer none" }, `No answer. ${reply.problem}`)
      : element("p", { className: "answer" }, reply.text);
  return [said, ...reply.notes.map((note) => element("p", { className: "quiet" }, note))];
}

function drawTrying() {
  redraw($("asked"), state.sentence, sentenceParts);
  if (redraw($("values"), state.parameters, (parameters) => parameters.map(valueChooser))) drawCases();
  if (redraw($("reply"), state.reply, replyLines) && state.reply?.unsure) $("case").value = state.reply.unsure;
  redraw($("whole-text"), state.program, (text) => text.split("\n").map((line) => element("pre", {}, line)));
}

// Read-only fields have no caret in some browsers, and the keyboard needs one to highlight.
$("question-text").onbeforeinput = (event) => event.preventDefault();
$("mark-form").onsubmit = (event) => {
  event.preventDefault();
  const { value, selectionStart, selectionEnd } = $("question-text");
  // Python counts characters, and JavaScript halves of some.
  const place = (units) => [...value.slice(0, units)].length;
  ask("mark", { start: place(selectionStart), end: place(selectionEnd), name: $("mark-name").value });
  $("mark-name").value = "";
};
$("named").onclick = () => ask("named");
$("ask").onclick = () => {
  redraw($("reply"), "waiting", () => [element("p", { className: "answer none" }, "Looking in the page…")]);
  once("ask", { values: chosenValues() })();
};
$("refine").onclick = () => once("refine", { values: chosenValues(), name: $("case").value })();
$("done").onclick = once("close");
