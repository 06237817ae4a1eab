// The hot path: find, check and work several plain fields in one exchange. Whatever is not plainly
// there, once, goes back to Python.

const GESTURE = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];
// A widget's own input can be two pixels wide; its frame is what a person clicks.
const SMALLEST_CONTROL = 16;

function matches(at) {
  if (at.id) return [elementOf(at.id)].filter(Boolean);
  return queryAll(at.css, at.shadow ? openRoots() : [document]).filter(
    (el) => isOperable(el) && roleOf(el) === at.role && nameOf(el, at.role) === at.name,
  );
}

function elementAt(x, y) {
  let el = document.elementFromPoint(x, y);
  while (el?.shadowRoot) {
    const inner = el.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === el) break;
    el = inner;
  }
  return el;
}

// Text in a slot reports its host as the element under the pointer.
const reaches = (el, hit) => hit && (holds(el, hit) || (el.querySelector("slot") && el.getRootNode().host === hit));

function freePoint(el, avoid) {
  for (const box of el.getClientRects()) {
    const left = Math.max(box.left, 0), right = Math.min(box.right, innerWidth);
    const top = Math.max(box.top, 0), bottom = Math.min(box.bottom, innerHeight);
    if (right - left < 1 || bottom - top < 1) continue;
    for (const across of [0.5, 0.7, 0.3, 0.1, 0.9]) {
      const x = Math.floor(left + (right - left) * across), y = Math.floor((top + bottom) / 2);
      const hit = elementAt(x, y);
      const inner = hit && avoid && hit.closest(avoid);
      if (reaches(el, hit) && !(inner && inner !== el && holds(el, inner))) return { el, x, y };
    }
  }
  return null;
}

function frames(el) {
  const found = [el];
  for (let up = parentOf(el); up && found.length < 5 && !otherField(up, el); up = parentOf(up)) found.push(up);
  return found.filter((one) => one.getBoundingClientRect().width >= SMALLEST_CONTROL);
}

function pointOn(el, { loose, mayScroll }) {
  const faces = loose && !isBox(el) ? frames(el) : checkedOf(el) === null ? [el] : [el, ...standInsOf(el)];
  // A link in a label, or the cross on a chosen tag, does something else.
  const avoid = isBox(el) || loose ? 'a[href],button,svg,[role="button"]' : null;
  const first = () => faces.reduce((point, face) => point ?? freePoint(face, avoid), null);
  let point = first();
  for (const block of mayScroll ? ["center", "end", "start"] : []) {
    if (point) break;
    (faces.find(isDrawn) ?? el).scrollIntoView({ block, inline: "center", behavior: "instant" });
    point = first();
  }
  return point;
}

function cover(el) {
  const box = el.getBoundingClientRect();
  const hit = elementAt(box.x + box.width / 2, box.y + box.height / 2);
  const named = closest(hit, (one) => one.innerText?.trim());
  return named && !holds(named, el) ? squash(named.innerText).slice(0, 80) : "";
}

// The page can move between measuring a point and pressing on it. A press that would land on
// something else is swallowed whole, and reported.
let aims = [];
let astray = false;
let missed = 0;
let pressed = null;
let mayPassFaded = false;

// It can also move between the press and the release, and the browser then clicks what is around both.
function passOnIfSlipped(event) {
  const { el, hit } = pressed;
  pressed = null;
  if (reaches(el, event.composedPath()[0]) || !hit.isConnected || !isDrawn(hit)) return;
  // If it is still there, the press has opened something over it, and a person's click would not reach it either.
  const box = el.getBoundingClientRect(), { clientX: x, clientY: y } = event;
  if (x >= box.left - 1 && x <= box.right && y >= box.top - 1 && y <= box.bottom) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  hit.dispatchEvent(new PointerEvent("click", event));
}

function guard(event) {
  if (!event.isTrusted) return;
  if (event.type === "pointerdown") {
    const aim = aims.shift(), hit = event.composedPath()[0];
    astray = aim !== undefined && !reaches(aim.el, hit);
    if (astray) missed++;
    pressed = aim && !astray ? { el: aim.el, hit } : null;
  }
  if (event.type === "click" && pressed) passOnIfSlipped(event);
  if (!astray) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.type === "click") astray = false;
}
for (const type of GESTURE) hear(type, guard, true);
hear("keydown", () => (astray = false), true);

// Where no script can be listening, nothing tells the focus, keys and pointer from setting a value and `click()`,
// which cost far less. Such a page cannot come to have a script either.
let scriptless;
let isUnobserved = false;
function isScriptless() {
  const hasHandlers = () => document.evaluate('//@*[starts-with(name(),"on")]', document, null, XPathResult.BOOLEAN_TYPE).booleanValue;
  const isAlone = isUnobserved && window === top && !window.length && !opener;
  return (scriptless ??= isAlone && document.readyState === "complete" && !document.scripts.length && !hasHandlers());
}

// Setting a value would pass over `maxlength`.
const mayBeSet = (el) => el.maxLength < 0 && !el.closest("[inert]") && !document.querySelector(":modal") && isScriptless();

// Any other button may open a menu by the style that it has under the pointer.
const mayBePressed = (el) => (isBox(el) || (el.type === "submit" && Boolean(el.form))) && isScriptless();

// The browser holds only a person's typing to `minlength`, and would send our text however short it is.
const tooShort = new WeakSet();
function checkLength(el, text) {
  if (tooShort.delete(el)) el.setCustomValidity("");
  if (!text || !(text.length < el.minLength) || SET_DIRECTLY.has(el.type) || el.type === "number") return;
  tooShort.add(el);
  el.setCustomValidity(`It needs at least ${el.minLength} characters.`);
}

function announce(el) {
  el.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  el.dispatchEvent(new Event("change", { bubbles: true }));
}

function focusAll(el) {
  el.focus({ preventScroll: true });
  if (!holds(el, focused())) return false;
  if (el.select) el.select();
  else if (el.isContentEditable) getSelection().selectAllChildren(el);
  return true;
}

const OPERATIONS = {
  read: () => ({}),

  // A key that is pressed next must not replace what the field holds.
  focus(el, op) {
    if (op.value === "all") focusAll(el);
    else el.focus({ preventScroll: true });
    return holds(el, focused()) ? {} : { status: "covered", detail: cover(el) };
  },

  type(el, op) {
    if (el.readOnly) return { status: "disabled" };
    checkLength(el, op.value);
    if (op.value && mayBeSet(el)) {
      el.value = op.value;
      return {};
    }
    if (!focusAll(el)) return { status: "covered", detail: cover(el) };
    if (SET_DIRECTLY.has(el.type)) {
      el.value = op.value;
      announce(el);
    } else if (op.value || valueOf(el)) {
      // Unlike setting `value`, this sends a trusted input event and obeys `maxlength`.
      document.execCommand(op.value ? "insertText" : "delete", false, op.value);
      if (op.typed) el.dispatchEvent(new KeyboardEvent("keyup", { bubbles: true, composed: true, key: op.value.at(-1) }));
    }
    return {};
  },

  select(el, op) {
    const wanted = op.value.split("\n");
    const chosen = [...el.options].filter((option, index) => (op.indexes ? op.indexes.includes(index) : wanted.includes(squash(option.label))));
    const exact = op.indexes || wanted.every((label) => chosen.filter((option) => squash(option.label) === label).length === 1);
    if (!exact || chosen.some((option) => option.matches(":disabled"))) return { status: "options" };
    if (chosen.length === el.selectedOptions.length && chosen.every((option) => option.selected)) return {};
    el.focus({ preventScroll: true });
    el.selectedIndex = -1;
    for (const option of chosen) option.selected = true;
    announce(el);
    return {};
  },

  async tick(el, op) {
    if (checkedOf(el) === (op.value === "yes")) return {};
    const aimed = await OPERATIONS.aim(el, op);
    if (!aimed.pressable) return aimed;
    aims.pop();
    el.click();
    return {};
  },

  async aim(el, op) {
    await stillness(el);
    const find = () => pointOn(el, { loose: op.loose, mayScroll: aims.length === 0 });
    let point = find();
    while (!point && mayPassFaded && passFaded(el)) point = find();
    if (!point) return aims.length ? { status: "later" } : { status: "covered", detail: cover(el) };
    aims.push(point);
    return { point: [point.x, point.y], pressable: mayBePressed(el) };
  },

  scroll(el, op) {
    const from = el.scrollTop;
    const top = { top: 0, end: el.scrollHeight }[op.value] ?? from + Math.max(el.clientHeight * 0.8, 40);
    el.scrollTo({ top, behavior: "instant" });
    return { detail: el.scrollTop === from ? "" : "moved" };
  },

  reveal(el) {
    el.scrollIntoView({ block: "start", behavior: "instant" });
    return {};
  },
};

async function perform(op) {
  const found = matches(op.at);
  if (found.length !== 1) return { status: found.length ? "several" : "missing" };
  const el = found[0];
  const changes = !["read", "scroll", "reveal"].includes(op.do);
  if (changes && isDisabled(el)) return { status: "disabled" };
  // Anything else could move the page under the points that are waiting to be clicked.
  if (aims.length && op.do !== "tick") return { status: "later" };
  const report = { status: "ok", id: idOf(el), before: isSecret(el) ? "" : valueOf(el), was_checked: checkedOf(el) };
  Object.assign(report, await OPERATIONS[op.do](el, op));
  report.value = valueOf(el);
  return report;
}

showonce.operate = async ({ ops, leave, mark, unobserved, passesFaded }) => {
  await loaded();
  stopPassing();
  if (leave || mark) await passedHaveGone();
  isUnobserved = unobserved;
  mayPassFaded = passesFaded;
  aims = [];
  missed = 0;
  // Many fields clamp, reformat or drop their value only when they lose the focus.
  const focus = focused();
  if (leave && focus && (isNativeField(focus) || focus.isContentEditable) && !isBox(focus)) {
    focus.blur();
    await nextTask();
  }
  const reports = [];
  for (const op of ops) {
    const report = await perform(op);
    reports.push(report);
    if (report.status !== "ok" && op.do !== "read") break;
  }
  acted();
  looked();
  return { document: DOCUMENT, reports, passed: isPassing(), glance: mark ? glance({ mark }) : null };
};

showonce.landed = async () => {
  await nextTask();
  const all = missed === 0;
  aims = [];
  astray = false;
  pressed = null;
  stopPassing();
  acted();
  return all;
};

showonce.press = async (id) => {
  const [aim] = aims.splice(0);
  const el = elementOf(id);
  if (!el || !aim || !reaches(aim.el, elementAt(aim.x, aim.y))) return false;
  el.click();
  return true;
};

showonce.unguard = () => {
  aims = [];
};

showonce.element = elementOf;

showonce.tabStorage = () => ({ ...sessionStorage });

// Only a tab that this one opens gets a copy of its session storage.
showonce.openTwin = () => {
  const twin = window.open("about:blank");
  if (twin) Object.assign(twin, { name: window.name, opener: null });
  return twin !== null;
};

showonce.drawn = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(() => resolve())));

showonce.expose = async (id) => {
  elementOf(id)?.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  await showonce.drawn();
};

showonce.aimedAt = () => {
  const point = (aims[0] && pointOn(aims[0].el, { mayScroll: false })) ?? aims[0] ?? { x: 0, y: 0 };
  return [point.x, point.y];
};

// An animation hides an element without touching its attributes.
let hidden = [];

showonce.hideSecrets = (secrets) => {
  const tells = (text) => secrets.some((secret) => text?.includes(secret));
  const ownText = (el) => [...el.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : "")).join("");
  const telling = queryAll("*", openRoots()).filter((el) => isSecret(el) || tells(isNativeField(el) ? el.value : ownText(el)));
  hidden = telling.map((el) => el.animate({ opacity: [0, 0] }, { duration: Infinity }));
};

showonce.showSecrets = () => hidden.forEach((animation) => animation.cancel());
