// What every other script shares: node ids, the tree as it is drawn, and the state of a field.

// Ids live in a side map, so the page never sees them. Each document counts from its own random
// base, which keeps ids apart across frames and page loads.
const DOCUMENT = (1 + Math.floor(Math.random() * 2 ** 26)) * 2 ** 26;
const ids = new WeakMap();
const elements = new Map();
const forgotten = new FinalizationRegistry((id) => elements.delete(id));
let lastId = DOCUMENT;

function idOf(el) {
  let id = ids.get(el);
  if (id === undefined) {
    id = ++lastId;
    ids.set(el, id);
    elements.set(id, new WeakRef(el));
    forgotten.register(el, id);
  }
  return id;
}

function elementOf(id) {
  const el = elements.get(id)?.deref();
  return el?.isConnected ? el : null;
}

const squash = (text) => text.replace(/\s+/g, " ").trim().normalize();
const parentOf = (el) => el.assignedSlot ?? el.parentElement ?? el.getRootNode().host ?? null;

function closest(el, test) {
  while (el && !test(el)) el = parentOf(el);
  return el;
}

const holds = (outer, inner) => closest(inner, (el) => el === outer) !== null;

function openRoots(root = document, found = []) {
  found.push(root);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  for (let el = walker.nextNode(); el; el = walker.nextNode()) {
    if (el.shadowRoot) openRoots(el.shadowRoot, found);
  }
  return found;
}

const queryAll = (css, roots) => roots.flatMap((root) => [...root.querySelectorAll(css)]);

function focused() {
  let el = document.activeElement;
  while (el?.shadowRoot?.activeElement) el = el.shadowRoot.activeElement;
  return el;
}

const isBox = (el) => el.localName === "input" && (el.type === "checkbox" || el.type === "radio");
const isEditor = (el) => el.isContentEditable === true && !el.parentElement?.isContentEditable;
const isNativeField = (el) => el.localName === "input" || el.localName === "textarea" || el.localName === "select";

// Menus that fade in wait on the page, transparent and out of the pointer's reach.
function hasBox(el) {
  if (el.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return true;
  return el.checkVisibility({ visibilityProperty: true }) && getComputedStyle(el).pointerEvents !== "none";
}

function isDrawn(el) {
  if (hasBox(el)) return true;
  // An element with `display: contents` has no box of its own, yet its children are drawn.
  const parent = parentOf(el);
  return parent !== null && getComputedStyle(el).display === "contents" && isDrawn(parent);
}

// Text for screen readers alone is clipped to one pixel.
function isSeen(el) {
  if (!isDrawn(el)) return false;
  const box = el.getBoundingClientRect();
  return box.width > 1 && box.height > 1;
}

// Styled boxes hide the real input behind its label, and styled uploads hide it behind a button.
function isOperable(el) {
  return isDrawn(el) || el.type === "file" || (isBox(el) && standInsOf(el).some(isDrawn));
}

// What is clicked for a styled box: the knob that is drawn beside it, or its label.
function standInsOf(el) {
  const knob = isBox(el) && !el.closest("label") && el.nextElementSibling;
  const isKnob = knob && knob.matches("span,div,ins,i") && !knob.innerText.trim() && getComputedStyle(knob).cursor === "pointer";
  return [...(isKnob ? [knob] : []), ...(el.labels ?? [])];
}

const isDisabled = (el) => el.matches(":disabled") || el.closest('[aria-disabled="true"]') !== null;

// A "show password" button turns the field into plain text, or swaps in a twin; it stays a secret.
const passwords = new WeakSet();
const passwordNames = new Set();
const PASSWORD_NAME = /^\W*(?:(?:new|current|confirm)[\W_]*)?(?:password|passwd|pwd)\W*$/i;

function isSecret(el) {
  if (el.localName !== "input" || !["text", "password", "tel", "number"].includes(el.type)) return passwords.has(el);
  const names = [el.name, el.id, el.placeholder, el.ariaLabel].filter(Boolean);
  // Dots stand for the text of every password, but also for an empty field's example.
  if (el.type === "password") names.filter((name) => /\p{L}/u.test(name)).forEach((name) => passwordNames.add(name));
  const named = [...names, ...[...el.labels].map((label) => label.textContent)].some(
    (name) => passwordNames.has(name) || PASSWORD_NAME.test(name),
  );
  // "new-password" says nothing: it is how ordinary fields turn the browser's suggestions off.
  const masked = el.type === "password" || getComputedStyle(el).webkitTextSecurity !== "none";
  if (named || masked || el.autocomplete.includes("current-password")) passwords.add(el);
  return passwords.has(el);
}

function checkedOf(el) {
  if (isBox(el)) return el.checked;
  const state = el.getAttribute("aria-checked") ?? el.getAttribute("aria-pressed");
  return state === null ? null : state === "true";
}

// A code editor draws its text on a sheet, and takes the keys through a field that is too small to see.
// That field holds only the last few of them.
function sheetOf(el) {
  if (!(el.localName === "textarea" || el.editContext) || !el.parentElement || !isDrawn(el)) return null;
  const isClipped = el.parentElement.offsetHeight <= 2 && getComputedStyle(el.parentElement).overflowY !== "visible";
  const sheet = (isClipped || el.editContext || !isSeen(el)) && closest(el.parentElement, (up) => up.offsetHeight > 2);
  const isAlone = sheet && sheet !== document.body && !sheet.querySelector("a[href],button,input,select,label,[contenteditable]");
  return isAlone && [...sheet.querySelectorAll("div")].some((part) => getComputedStyle(part).cursor === "text") ? sheet : null;
}

// The lines that are drawn, without their numbers. Of a long text, those are the ones in view.
function textOn(sheet) {
  const isLine = (el) => getComputedStyle(el).cursor === "text" && el.checkVisibility({ visibilityProperty: true }) && !el.querySelector("div,pre");
  const lines = [...sheet.querySelectorAll("div,pre")].filter((el) => isLine(el) && (el.textContent || el.offsetWidth > 2 && el.offsetHeight > 2));
  const byTop = new Map();
  for (const line of lines) {
    const top = Math.round(line.getBoundingClientRect().top);
    byTop.set(top, (byTop.get(top) ?? "") + line.textContent);
  }
  const text = [...byTop].sort(([one], [other]) => one - other).map(([, line]) => line).join("\n");
  return text.replaceAll("\u200b", "").replaceAll("\u00a0", " ").trimEnd();
}

function valueOf(el) {
  const sheet = sheetOf(el);
  if (sheet) return textOn(sheet);
  if (el.localName === "select") return [...el.selectedOptions].map((o) => squash(o.label)).join("\n");
  if (el.type === "file") return [...el.files].map((file) => file.name).join("\n");
  if (isNativeField(el)) return el.value;
  if (isEditor(el)) return el.innerText;
  return el.getAttribute("aria-valuenow");
}

const optionsOf = (select) => [...select.options].map((o) => [squash(o.label), o.value, o.matches(":disabled")]);

// A message is delivered sooner than a timer, and is not throttled in a background tab.
function nextTask() {
  return new Promise((resolve) => {
    const channel = new MessageChannel();
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(0);
  });
}

function observe(callback, roots = openRoots()) {
  const observer = new MutationObserver(callback);
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  for (const root of roots) observer.observe(root, everything);
  return observer;
}

// A script that writes the page anew also takes away every listener, and may do so in any frame or window.
const listeners = [];
function hear(...listener) {
  listeners.push(listener);
  addEventListener(...listener);
}
new MutationObserver(() => listeners.forEach((listener) => addEventListener(...listener))).observe(document, { childList: true });

const showonce = (globalThis.showonce = { idOf });
