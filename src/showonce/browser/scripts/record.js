// Reports what the person does, and the state that the page was in. It only listens.

const NAVIGATION_KEYS = new Set(["Enter", "Escape", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "PageUp", "PageDown", "Home", "End"]);
// Long enough to see one update as a whole, short enough to catch a toast.
const CALM_MS = 40;
// A clock or an animation changes the page for ever.
const GLANCES_AN_ACTION = 30;

const emit = (event) => showonceEmit(JSON.stringify({ ...event, document: DOCUMENT }));
const origin = (event) => event.composedPath().find((node) => node.nodeType === Node.ELEMENT_NODE);
const fieldOf = (el) => (el.isContentEditable ? closest(el, isEditor) : el);

let lastField = null;
let glancesLeft = GLANCES_AN_ACTION;
let calm = null;
let hovered = null;
let revealed = [];
let picking = false;
const reported = new Map();
const stopped = new AbortController();

function reportChanges(records) {
  if (hovered) revealed.push(...records.slice(0, 20).flatMap((r) => [r.target, ...r.addedNodes].map((node) => [node, hovered])));
  revealed = revealed.slice(-200);
  if (calm !== null || glancesLeft <= 0) return;
  calm = setTimeout(() => {
    calm = null;
    glancesLeft--;
    emit({ type: "glance", glance: glance({ thorough: true }) });
  }, CALM_MS);
}

let recorder = null;
function state() {
  glancesLeft = GLANCES_AN_ACTION;
  recorder?.disconnect();
  recorder = observe(reportChanges);
  return { snapshot: snapshot(), glance: glance({ mark: true }) };
}

// Masks and formatters change a value after the input event that we heard.
function reportShown() {
  for (const [el, value] of reported) {
    if (!el.isConnected) reported.delete(el);
    else if (valueOf(el) !== value) {
      reported.set(el, valueOf(el));
      emit({ type: "shows", node: idOf(el), value: valueOf(el) });
    }
  }
}

// The element under the pointer when the menu that holds `el` appeared.
function opener(el) {
  const found = revealed.findLast(([node, over]) => node !== document.body && node.contains(el) && !holds(over, el) && !holds(el, over));
  return found?.[1].isConnected ? idOf(found[1]) : 0;
}

// Controls swallow the clicks of a person who is picking, and only then.
function swallowed(event) {
  if (!picking || !event.isTrusted) return false;
  event.preventDefault();
  event.stopImmediatePropagation();
  return true;
}

function listen(type, handler) {
  addEventListener(type, (event) => {
    const el = origin(event);
    if (el) handler(event, el);
  }, { capture: true, signal: stopped.signal });
}

let pressed = null;

listen("pointerover", (event, el) => {
  if (event.isTrusted) hovered = el;
});

listen("pointerdown", (event, el) => {
  if (swallowed(event) || !event.isTrusted || event.button !== 0) return;
  // The scroll bar of a list is no part of it.
  if (el.clientWidth && el.scrollHeight > el.clientHeight && event.offsetX >= el.clientWidth) return;
  reportShown();
  lastField = null;
  pressed = { x: event.clientX, y: event.clientY };
  emit({ type: "down", node: idOf(el), hover: opener(el), ...state() });
  hovered = null;
  revealed = [];
});

function released(event) {
  if (swallowed(event) || !event.isTrusted || !pressed) return;
  const moved = Math.hypot(event.clientX - pressed.x, event.clientY - pressed.y);
  pressed = null;
  const under = document.elementsFromPoint(event.clientX, event.clientY).slice(0, 12).map(idOf);
  if (moved > 12) emit({ type: "drop", under, selecting: !getSelection().isCollapsed && event.type !== "drop" });
}
listen("pointerup", released);
listen("drop", released);
for (const type of ["mousedown", "mouseup"]) listen(type, swallowed);

let afterPointer = false;
listen("click", (event, el) => {
  if (swallowed(event)) {
    picking = false;
    emit({ type: "pick", node: idOf(el), ...state() });
    return;
  }
  if (!event.isTrusted) return;
  reportShown();
  // A label passes its click on, and a key can cause one; only the latter has no press before it.
  if (event.detail === 0 && !afterPointer) emit({ type: "activate", node: idOf(el), ...state() });
  afterPointer = true;
  nextTask().then(() => (afterPointer = false));
});

let keyed = null;
listen("keydown", (event, el) => {
  if (!event.isTrusted || event.isComposing) return;
  afterPointer = false;
  const field = fieldOf(el);
  if (NAVIGATION_KEYS.has(event.key)) {
    const multiline = field.localName === "textarea" || (field.isContentEditable && roleOf(field) === "textbox");
    const submits = event.key === "Enter" && (event.ctrlKey || event.metaKey);
    if (multiline && !submits && !field.hasAttribute("aria-autocomplete")) return;
    reportShown();
    lastField = null;
    emit({ type: "key", node: idOf(field), value: event.key, ...state() });
  } else if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) {
    keyed = field;
    // Some editors and masks take the key themselves and send no input event.
    const takesText = field.isContentEditable || (isNativeField(field) && !isBox(field) && !field.matches('[type="submit"],[type="button"]'));
    if (takesText) edited(field, { later: true });
  }
});

function edited(field, { later = false } = {}) {
  const report = (more) => {
    reported.set(field, valueOf(field));
    const code = field.autocomplete === "one-time-code";
    emit({ type: "input", node: idOf(field), value: code ? "" : valueOf(field), checked: checkedOf(field), typed: keyed === field, ...more });
  };
  if (field !== lastField) {
    reportShown();
    lastField = field;
    report(state());
  } else if (!later) report({});
  if (later) setTimeout(() => field === lastField && valueOf(field) !== reported.get(field) && report({}));
}

listen("beforeinput", (event, el) => event.isTrusted && edited(fieldOf(el), { later: true }));
listen("paste", (event, el) => event.isTrusted && (el.isContentEditable || isNativeField(el)) && edited(fieldOf(el), { later: true }));

listen("input", (event, el) => {
  // Playwright sets selects, dates and files by script. Pages do too, but send no composed input event.
  const scripted = event.composed && (el.localName === "select" || el.type === "file" || SET_DIRECTLY.has(el.type)) && isOperable(el);
  const field = fieldOf(el);
  if ((event.isTrusted || scripted) && (isNativeField(field) || isEditor(field))) edited(field);
});

listen("focusout", () => setTimeout(reportShown));

parsed().then(() => {
  recorder ??= observe(reportChanges);
  emit({ type: "glance", glance: glance({ thorough: true }) });
});

// Python hands an element over from Playwright's world by sending it an event with an unguessable name.
showonce.expectElement = (name) => {
  addEventListener(name, (event) => emit({ type: "pick", node: idOf(origin(event)), ...state() }), { capture: true, once: true });
};

showonce.startPicking = (on) => {
  picking = on;
};

showonce.rest = async () => {
  await loaded();
  await nextTask();
  reportShown();
  emit({ type: "rest", snapshot: snapshot(), glance: glance({ thorough: true }) });
};

// The page may be the caller's, and live on after teaching.
showonce.stop = () => {
  stopped.abort();
  showonce.highlight([]);
  recorder?.disconnect();
  touched = null;
};

// An animation outlines an element without changing the DOM, the layout or what the page can query.
let outlines = [];
showonce.highlight = (groups) => {
  outlines.forEach((animation) => animation.cancel());
  const outline = { outline: ["2px solid #1a73e8", "2px solid #1a73e8"], outlineOffset: ["-2px", "-2px"] };
  outlines = groups.flat().map(elementOf).filter(Boolean).map((el) => el.animate(outline, { duration: Infinity }));
};
