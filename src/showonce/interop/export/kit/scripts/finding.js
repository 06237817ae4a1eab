// Page functions for finding elements. One that `js_locator` calls gives elements, or true to keep its own.

const same = (one, other) => squash(one).toLowerCase() === squash(other).toLowerCase();
const textOf = (el) => squash(isDrawn(el) && el.innerText !== undefined ? shownText(el) : el.textContent);

// Unlike innerText, this ignores letter case that a style sheet has changed.
function shownText(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches("select,textarea") || !isDrawn(node)) return "";
  const gap = /^(inline|contents)/.test(getComputedStyle(node).display) && node.localName !== "br" ? "" : " ";
  return gap + [...(node.shadowRoot?.childNodes ?? []), ...node.childNodes].map(shownText).join("") + gap;
}

const ownText = (el) =>
  squash([...el.childNodes].map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : " ")).join(""));
const subtree = (el) => [el, ...el.querySelectorAll("*")];
const lineage = (el) => (el ? [el, ...lineage(parentOf(el))] : []);
const siblingsOf = (el) => [...(el.parentNode?.children ?? [el])];
const earlier = (el) => siblingsOf(el).slice(0, siblingsOf(el).indexOf(el)).reverse();

function fieldName(el) {
  const ownWords = el.matches('[role="checkbox"],[role="radio"]') ? tidy(labelText(el) || el.textContent) : "";
  return statedLabel(el) || ownWords || besideLabel(el) || tidy(el.placeholder || el.title || "");
}

// A multi-select may add a count of its choices to its name, once it has been found by that.
function isCalled(el, name) {
  const called = (globalThis.called ??= new WeakMap());
  const now = isOperable(el) ? fieldName(el) : null;
  if (now !== null && same(now, name)) called.set(el, now);
  return now !== null && called.has(el) && same(called.get(el), name) && (same(now, name) || (el.role === "combobox" && now.startsWith(called.get(el))));
}

// A highlighted "INV-1" in "INV-10" is no text of its own.
function reads(el, text) {
  const isPiece = el.matches("mark,b,strong,em,i,u") && (el.matches("mark") || ownText(el.parentElement));
  const isWhole = !isPiece || same(textOf(el.parentElement), text);
  return isWhole && isDrawn(el) && same(textOf(el), text) && ![...el.children].some((child) => same(textOf(child), text));
}

function isInRecord(el, kind, key) {
  const record = closest(el, (up) => up.matches(kind));
  return record !== null && subtree(record).some((inner) => reads(inner, key));
}

// The names of the sections that an element lies in: legends, headings above it, the first cell of its row.
function titlesOf(el) {
  const headings = "h1,h2,h3,h4,h5,h6,legend,caption,[role=heading]";
  const headingIn = (sibling) =>
    subtree(sibling).length <= 12 && !subtree(sibling).some((one) => one.matches(`${FIELDS},button`)) &&
    subtree(sibling).find((one) => one.matches(headings) && isDrawn(one));
  return lineage(el).flatMap((level) => {
    const firstCell = level.matches("td,th") && earlier(level).at(-1);
    const named = [earlier(level).map(headingIn).find(Boolean), firstCell].filter(Boolean).map(textOf);
    return [...named, level === el ? "" : statedLabel(level)].map(tidy);
  });
}

const isUnder = (el, title) => titlesOf(el).some((one) => same(one, title)) || isInRecord(el, "tr", title);

// Whether these words stand before the element, with no other field or widget of its kind between.
function follows(el, words, kind) {
  for (const level of lineage(el).slice(0, 6)) {
    for (let node = level.previousSibling; node; node = node.previousSibling) {
      const text = tidy(shownText(node));
      const inside = node.nodeType === Node.ELEMENT_NODE && isDrawn(node) ? subtree(node) : [];
      if (inside.some((one) => one.matches(kind) || (text && one.matches(FIELDS)))) return false;
      if (same(text, words)) return isDrawn(el);
    }
  }
  return false;
}

// A product's picture and its title are one link.
const destinationOf = (el) => (el.matches('a[href]:not([href*="#"],[href^="javascript:"],[onclick])') ? el.href : null);

// A styled box hides the real one behind its label.
function handleOf(el) {
  el.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = el.getBoundingClientRect();
  const isFree = isSeen(el) && el.getRootNode().elementFromPoint(x + width / 2, y + height / 2) === el;
  return [(!isFree && standInsOf(el).find(isSeen)) || el];
}

// Classes say what is ticked where no state does.
const isOn = (el) =>
  checkedOf(el) ??
  [...el.classList, el.ariaSelected, el.dataset.state, el.dataset.value].some((word) =>
    /(^|[-_])(on|active|checked|selected|enabled|chosen|pressed|true|yes)$/i.test(word ?? ""));

// What the page says: its lines, the error messages among them, and what was written since `watchText`.
function pageText(el, watch) {
  if (watch) watchText();
  const tops = [el, ...openRoots().slice(1).flatMap((root) => [...root.children])].filter(isDrawn);
  const said = (marked) => messages(marked).flatMap(([, lines]) => lines);
  return {
    lines: tops.flatMap((top) => linesOf(top.innerText ?? "")),
    errors: said([...queryAll(ALARM, openRoots()), ...redTexts(openRoots())]),
    written: globalThis.writtenLines ?? null,
  };
}

// A message may read like the last one, or be gone before anybody looks.
function watchText() {
  const isWatched = "writtenLines" in globalThis;
  globalThis.writtenLines = [];
  if (isWatched) return;
  const note = (node) => writtenLines.push(...linesOf(node.innerText ?? node.textContent));
  const isShown = (node) => (node.checkVisibility ? node : node.parentElement)?.checkVisibility();
  new MutationObserver((changes) =>
    changes.flatMap((one) => (one.type === "characterData" ? [one.target] : [...one.addedNodes])).filter(isShown).forEach(note),
  ).observe(document, { subtree: true, childList: true, characterData: true });
  addEventListener("invalid", ({ target }) => writtenLines.push(`Invalid: ${target.validationMessage}`), true);
}

const readsAs = (el, text) => subtree(el).some((inner) => reads(inner, text)) && same(textOf(el), text) &&
  ![...el.querySelectorAll(el.localName)].some((inner) => inner.className === el.className && same(textOf(inner), text));

const choiceName = (el) => (el.matches(`${FIELDS},[role=radio]`) ? fieldName(el) : textOf(el));
const isNameless = (el) => isDrawn(el) && !textOf(el) && !statedLabel(el);

// A click on a label is a click on its field.
const controlOf = (el, isField) => [(isField && !el.matches(FIELDS) && el.closest("label")?.control) || el].filter(isOperable);
const groupOf = (el) => [...(el.form ?? document).querySelectorAll("input")].filter((one) => one === el || (el.name && one.name === el.name));

function isCovered(el) {
  el.scrollIntoViewIfNeeded();
  const { x, y, width, height } = el.getClientRects()[0] ?? el.getBoundingClientRect();
  const top = el.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
  return isDisabled(el) || (top !== null && !holds(el, top) && !holds(top, el));
}

// A row's controls may lie off the page until the pointer is over the row.
function revealerOf(el) {
  const isOffPage = (one) => one.getBoundingClientRect().right + scrollX < -1000;
  return isOffPage(el) ? lineage(el).filter((up) => isSeen(up) && !isOffPage(up)).slice(0, 1) : [];
}

const isClosedMenu = (el) =>
  isSeen(el) && [...el.children].some((one) => !isDrawn(one) && one.querySelector("a,button,[role=menuitem]"));

// Whether the name is the nearest text before the button's group, or the group's own.
function isInGroup(el, name) {
  const isKin = (node) => node.nodeType === Node.ELEMENT_NODE && subtree(node).some((one) => el.name && one.name === el.name);
  const textBefore = (node) => (!node ? "" : (!isKin(node) && tidy(shownText(node))) || textBefore(node.previousSibling));
  const names = lineage(el).slice(0, 7).flatMap((up) => [textBefore(up.previousSibling), up === el ? "" : statedLabel(up)]);
  const kinIn = (up) => subtree(up).filter((one) => one.localName === el.localName && one.type === el.type && one.role === el.role);
  const group = lineage(el).map(kinIn).find((kin) => kin.length > 1) ?? [];
  return [...names, group.slice(0, 3).map(fieldName).join(" / ")].some((one) => same(one, name));
}
