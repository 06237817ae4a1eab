// What the other scripts share. Text from pages and sheets only ever becomes text nodes.

const $ = (id) => document.getElementById(id);

let state = null;
let asked = 0;
const drawn = new Map();

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function ask(command, details = {}) {
  asked = Math.max(asked, state.answered) + 1;
  document.body.ariaBusy = true;
  send({ scene: state.scene, command, ...details });
}

// A double click on Next row must not skip a row. A click that follows another kind of command must count.
let askedOnce = 0;
const once = (command, details) => () => {
  if (askedOnce > state.answered) return;
  ask(command, details);
  askedOnce = asked;
};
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

const lines = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);

function choice(type, text, properties) {
  return element("label", { className: "option" }, element("input", { type, ...properties }), text);
}

// Scrolls only the list itself, and never takes the rest of the panel along.
function centre(container, item) {
  if (!item) return;
  const [outer, inner] = [container, item].map((one) => one.getBoundingClientRect());
  container.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
}
