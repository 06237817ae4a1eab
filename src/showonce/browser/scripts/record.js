// Reports what the person does, and the state that the page was in. It only listens.

const NAVIGATION_KEYS = new Set([
  "Enter", "Escape", "Tab", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "PageUp", "PageDown", "Home", "End",
]);
const TAG_KEYS = new Set([",", ";", " "]);
// Long enough to see one update as a whole, short enough to catch a toast.
const CALM_MS = 40;
// A clock or an animation changes the page for ever.
const GLANCES_AN_ACTION = 30;
const READINGS_AN_ACTION = 3;
// Less than a hand needs to reach the next control.
const PAUSE_MS = 150;

const emit = (event) => showonceEmit(JSON.stringify({ ...event, document: DOCUMENT }));
const origin = (event) => event.composedPath().find((node) => node.nodeType === Node.ELEMENT_NODE);
const fieldOf = (el) => (el.isContentEditable ? closest(el, isEditor) : el);

let lastField = null;
let glancesLeft = GLANCES_AN_ACTION;
let readingsLeft = READINGS_AN_ACTION;
let calm = null;
let pausing = null;
let hovered = null;
let revealed = [];
let picking = false;
const reported = new Map();
const stopped = new AbortController();

function reportGlance() {
  emit({ type: "glance", glance: briefGlance(glance({ thorough: true, among: mayShowNews() })) });
}

function awaitPause() {
  clearTimeout(pausing);
  pausing = setTimeout(() => {
    if (kept || stopped.signal.aborted || readingsLeft <= 0 || document.all.length <= LARGE_PAGE) return;
    readingsLeft--;
    readPage(document.body, { inPause: true });
  }, PAUSE_MS);
}

function reportChanges(records) {
  noteChange();
  awaitPause();
  records.forEach(noteMutation);
  // Frameworks copy each keystroke into the `value` attribute.
  if (records.some((record) => record.attributeName !== "value")) kept = null;
  if (hovered) revealed.push(...records.slice(0, 20).flatMap((r) => [r.target, ...r.addedNodes].map((node) => [node, hovered])));
  revealed = revealed.slice(-200);
  if (calm !== null || glancesLeft <= 0) return;
  calm = setTimeout(() => {
    calm = null;
    glancesLeft--;
    reportGlance();
  }, CALM_MS);
}

// The last snapshot, for as long as nothing but the text in fields has changed.
let kept = null;
for (const type of ["scroll", "resize", "load", "toggle", "transitionend", "animationend"]) {
  hear(type, (event) => {
    if (type === "scroll" && event.target === document) return;
    kept = null;
    noteTouched(event.composedPath()[0], true);
  }, { capture: true, signal: stopped.signal });
}

// Styles alone can open a menu under the pointer or the focus, so the element acted on must be where it was.
function isAsKept(el) {
  const id = idOf(el), box = kept.nodes.find((node) => node[0] === id)?.[7];
  return box && isDrawn(el) && String(box) === String(boxOf(el)) && kept.url === location.href;
}

function withFieldsRead() {
  const nodes = [...kept.nodes];
  for (const [index, node] of nodes.entries()) {
    const el = node[8]?.value === undefined ? null : elementOf(node[0]);
    if (!el || node[6] & SECRET) continue;
    // A ticked box or a chosen option can show other things by style.
    if (checkedOf(el) !== (node[8].checked ?? null)) return null;
    if (valueOf(el) === node[8].value) continue;
    if (el.localName === "select") return null;
    nodes[index] = [...node.slice(0, 8), { ...node[8], value: valueOf(el) }];
  }
  return nodes;
}

let recorder = null;

function readPage(el, options) {
  recorder?.disconnect();
  recorder = observe(reportChanges);
  return snapshotAfter(el, options);
}

function state(el) {
  glancesLeft = GLANCES_AN_ACTION;
  readingsLeft = READINGS_AN_ACTION;
  const pending = recorder?.takeRecords() ?? [];
  if (pending.length) reportChanges(pending);
  const nodes = el && kept && isAsKept(el) && withFieldsRead();
  kept = nodes ? { ...kept, nodes, focus: idOf(focused() ?? el) } : readPage(el);
  return briefState(kept, glance({ mark: true }));
}

// Masks and formatters change a value after the input event that we heard.
function reportShown() {
  for (const [el, value] of reported) {
    if (!el.isConnected) reported.delete(el);
    else if (valueOf(el) !== value) {
      reported.set(el, valueOf(el));
      // A code editor draws what was typed only after the event.
      emit({ type: sheetOf(el) ? "input" : "shows", node: idOf(el), value: valueOf(el) });
    }
  }
}

// The element under the pointer when the menu that holds `el` appeared.
function opener(el) {
  const found = revealed.findLast(([node, over]) => node !== document.body && node.contains(el) && !holds(el, over) && !(holds(over, el) && holds(node, over) && node !== over));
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
  hear(type, (event) => {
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
  const on = queryAll('textarea:not([readonly]),[role="textbox"]', [el.getRootNode()]).find((field) => sheetOf(field)?.contains(el)) ?? el;
  emit({ type: "down", node: idOf(on), hover: opener(el), ...state(el) });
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

listen("dblclick", (event) => {
  if (event.isTrusted) emit({ type: "twice" });
});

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
  if (event.detail === 0 && !afterPointer) emit({ type: "activate", node: idOf(el), ...state(el) });
  afterPointer = true;
  nextTask().then(() => (afterPointer = false));
});

const takesText = (el) =>
  el.isContentEditable || el.editContext || el.localName === "textarea" || (el.localName === "input" && /^(textbox|searchbox|combobox|spinbutton)$/.test(roleOf(el)));

function reportKey(field, key) {
  reportShown();
  lastField = null;
  emit({ type: "key", node: idOf(field), value: key, ...state(field) });
}

let keyed = null;
let beforeKey = "";
const sendsInput = new WeakSet();

listen("keydown", (event, el) => {
  if (!event.isTrusted || event.isComposing) return;
  afterPointer = false;
  const field = fieldOf(el);
  if (NAVIGATION_KEYS.has(event.key) || (event.key === " " && !takesText(field))) {
    const multiline = field.localName === "textarea" || field.editContext || (field.isContentEditable && roleOf(field) === "textbox");
    const submits = event.key === "Enter" && (event.ctrlKey || event.metaKey);
    const suggests = field.matches('[aria-autocomplete]:is([role="combobox"],[aria-expanded="true"],[aria-activedescendant])');
    if (!multiline || submits || (suggests && !sheetOf(field))) reportKey(field, event.key);
  } else if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) {
    keyed = field;
    beforeKey = valueOf(field);
    // Some editors and masks take the key themselves and send no input event.
    if (takesText(field)) edited(field, { later: true });
  }
});

// A script types its next key before any timer has run.
listen("keyup", (event, el) => {
  const field = fieldOf(el);
  if (!event.isTrusted || field !== keyed || field !== lastField) return;
  if (TAG_KEYS.has(event.key) && beforeKey && !valueOf(field)) {
    emit({ type: "input", node: idOf(field), value: beforeKey, typed: true });
    reportKey(field, event.key);
  } else if (!sendsInput.has(field) && valueOf(field) !== reported.get(field)) edited(field);
});

function edited(field, { later = false } = {}) {
  const report = (more) => {
    reported.set(field, valueOf(field));
    const value = field.autocomplete === "one-time-code" ? "" : valueOf(field);
    const typed = keyed === field;
    const intercepted = typed && !sendsInput.has(field);
    emit({ type: "input", node: idOf(field), value, checked: checkedOf(field), typed, intercepted, ...more });
  };
  if (field !== lastField) {
    reportShown();
    lastField = field;
    report(state(field));
  } else if (!later) report({});
  const unheard = () => field === lastField && valueOf(field) !== reported.get(field);
  // What a page makes of a value that it did report is no input; `reportShown` tells that.
  if (later) setTimeout(() => unheard() && (field.isContentEditable || !sendsInput.has(field)) && report({}));
}

listen("beforeinput", (event, el) => event.isTrusted && edited(fieldOf(el), { later: true }));
listen("paste", (event, el) => event.isTrusted && (el.isContentEditable || el.editContext || isNativeField(el)) && edited(fieldOf(el), { later: true }));

listen("input", (event, el) => {
  // Playwright sets selects, dates and files by script. Pages do too, but send no composed input event.
  const isSet = el.localName === "select" || el.type === "file" || SET_DIRECTLY.has(el.type);
  const scripted = event.composed && isSet && isOperable(el);
  const field = fieldOf(el);
  if (!(event.isTrusted || scripted) || !(isNativeField(field) || isEditor(field))) return;
  sendsInput.add(field);
  edited(field);
});

// The browser's own refusal of a form changes nothing on the page.
listen("invalid", () => reportChanges([]));

listen("focusout", () => setTimeout(reportShown));

// Moving the focus is an action only where nothing else is done.
listen("focus", (event, el) => {
  if (kept === null && lastField === null && !pressed && takesText(el)) emit({ type: "focus", node: idOf(el) });
});

parsed().then(() => {
  recorder ??= observe(reportChanges);
  reportGlance();
});
loaded().then(awaitPause);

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
  lastField = kept = null;
  emit({ type: "rest", ...briefState(snapshot(), glance({ thorough: true }), { last: true }) });
};

let hasChanged = true;
let changeAwaited = null;

function noteChange() {
  hasChanged = true;
  changeAwaited?.();
}
for (const type of ["change", "toggle", "transitionend", "animationend"]) listen(type, noteChange);

showonce.nextChange = async (timeoutMs) => {
  await parsed();
  if (!hasChanged) {
    await new Promise((resolve) => {
      changeAwaited = resolve;
      setTimeout(resolve, timeoutMs);
    });
    // The page's own handlers of that change come first.
    await nextTask();
  }
  if (!hasChanged) return null;
  hasChanged = false;
  return snapshot();
};

// The page may be the caller's, and live on after teaching.
showonce.stop = () => {
  stopped.abort();
  showonce.highlight([]);
  showonce.spotlight({ nodes: [] });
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
