// The steps, their corrections and the predicted action.

const WHEN = { before: "Once before", steps: "Every row", after: "Once after" };
let openStep = null;

function stepOptions({ id: step, when, saves }) {
  const often =
    when &&
    element(
      "select",
      {
        id: "step-when",
        ariaLabel: "How often",
        onchange: (event) => ask("when", { step, when: event.target.value }),
      },
      ...Object.entries(WHEN).map(([value, text]) => new Option(text, value, false, value === when)),
    );
  const saving =
    saves !== null &&
    element(
      "label",
      {},
      element("input", {
        id: "step-saves",
        type: "checkbox",
        checked: saves,
        onchange: (event) => ask("saves", { step, saves: event.target.checked }),
      }),
      " This saves",
    );
  return element(
    "div",
    { className: "options" },
    often,
    saving,
    when === "steps" && servesWhich(step, -1),
    button("Show again", "show_again", { step }),
    button("Remove", "remove", { step }),
  );
}

function stepItem(step) {
  const changeable = step.id !== null;
  const open = changeable && step.id === openStep;
  const toggle =
    changeable &&
    element(
      "button",
      {
        className: "icon",
        id: `step-${step.id}`,
        ariaLabel: `Change: ${step.text}`,
        ariaExpanded: open,
        onclick: () => {
          openStep = open ? null : step.id;
          drawSteps();
        },
      },
      "⋯",
    );
  const className = `line${step.saves ? " saves" : ""}${changeable ? "" : " derived"}`;
  const line = element("div", { className }, element("span", {}, step.text), toggle);
  return element("li", { style: `margin-left: ${step.depth * 16}px` }, line, open && stepOptions(step));
}

function drawSteps() {
  const known = $("groups").querySelectorAll("li").length;
  redraw($("groups"), [state.groups, openStep], ([groups]) =>
    groups.flatMap(({ title, steps }) => [
      element("h3", {}, title),
      element("ol", {}, ...steps.map(stepItem)),
    ]),
  );
  const items = $("groups").querySelectorAll("li");
  if (items.length > known) items[items.length - 1].scrollIntoView({ block: "nearest" });
  $("no-steps").hidden = items.length > 0;
  setText("steps-title", state.replacing ? `Instead of: ${state.replacing}` : "Steps");
  setText("no-steps", `Do ${state.replacing ? "it" : "the job once"} in the page. Each step appears here.`);
  $("undo").disabled = !items.length;
  // It comes a moment after the rest.
  if ("prediction" in state) {
    $("prediction").hidden = !state.prediction;
    const changed = redraw($("prediction"), state.prediction, (sentence) => [`Next: ${sentence}`]);
    if (changed) $("prediction").scrollIntoView({ block: "nearest" });
  }
}
