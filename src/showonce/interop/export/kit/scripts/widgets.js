// Page functions for drop-downs and calendars.

const isExpanded = (el) => subtree(wrapperOf(el)).some((one) => one.ariaExpanded === "true" && isDrawn(one));

// What is on the page before a list opens is none of its options.
function noteShown() {
  globalThis.shownBefore = new WeakSet(queryAll("*", openRoots()).filter(isSeen));
}

// Lists and calendars fade in and out, beginning some frames after the action or after the last such fading.
function atRest() {
  const isBrief = (one) => one.playState === "running" && one.effect.getComputedTiming().endTime <= 1000;
  return new Promise(async (done) => {
    let calm = 0;
    setTimeout(() => done((calm = Infinity)), 1500);
    while (calm < 5) {
      await new Promise(requestAnimationFrame);
      calm = calm < 5 && document.getAnimations().some(isBrief) ? 0 : calm + 1;
    }
    done();
  });
}

const isNew = (el) => isSeen(el) && !globalThis.shownBefore?.has(el);
const documentOf = () => [document.documentElement];

// The largest element around a control that holds no other field, bar the one that a button fills.
function wrapperOf(el) {
  const rivals = (up) => [...up.querySelectorAll(FIELDS)].filter((one) => otherField(one, el));
  const fillsIt = (up) => el.matches("a,button,[role=button]") && rivals(up).length === 1 && rivals(up)[0].matches("input");
  const isWider = (up) => up.matches("form,main,body,:has(> h1, > h2)") || (rivals(up).length && !fillsIt(up));
  const around = lineage(el).slice(0, 6);
  return around[around.slice(1).findIndex(isWider)] ?? around.at(-1);
}

// A widget may draw its tags or its value over the control itself.
function faceOf(el) {
  el.scrollIntoViewIfNeeded();
  const { x, y, width, height } = el.getBoundingClientRect();
  const top = el.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
  return [lineage(el).slice(0, 4).find((up) => isSeen(up) && holds(up, top) && holds(wrapperOf(el), up)) ?? el];
}

function searchField(el) {
  const fields = [focused(), ...queryAll("input", openRoots()).filter(isNew), el];
  const takesText = (one) => one?.matches("input:read-write,textarea:read-write") && isSeen(one);
  return fields.filter((one) => takesText(one) && (isNew(one) || holds(wrapperOf(el), one))).slice(0, 1);
}

// An option's text; the same with a bar between its parts, such as a name and its town; the options in it.
function optionTexts(el, css) {
  const pieces = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replaceAll("\n", " ");
    if (node.nodeType !== Node.ELEMENT_NODE || !isDrawn(node)) return "";
    const edge = node.matches("b,strong,mark,em,i,u") ? "" : "\n";
    return edge + [...node.childNodes].map(pieces).join("") + edge;
  };
  return [textOf(el), pieces(el).split("\n").map(squash).filter(Boolean).join(" | "), [...el.querySelectorAll(css)].filter(isNew).length];
}

const hasText = (el, text) => textOf(el) === text;

// The texts that a closed widget shows, each with the kind of element that holds it.
function shownBy(el, option) {
  const isOption = (up) => up.matches("[role=listbox],[role=option]") || (up.matches(option) && isNew(up));
  const isListed = (one) => closest(one, isOption)?.contains(el) === false;
  const kindOf = (one) => [one, one.parentElement].map((up) => `${up?.localName}.${up?.classList[0]}`).join(" ");
  const parts = [...subtree(wrapperOf(el))].filter((one) => !isListed(one) && checkedOf(one) === null);
  return parts.flatMap((one) =>
    [isSeen(one) ? ownText(one) : "", ...(isNativeField(one) ? valueOf(one) : "").split("\n")]
      .map((text) => [text.replace(/^[ ×✕✖✗✓✔▾▼▿▽⌄˅▴▲]+|[ ×✕✖✗✓✔▾▼▿▽⌄˅▴▲]+$/g, ""), kindOf(one)])
      .filter(([text]) => text));
}

// The cross that takes a tag away.
function removerOf(el, text) {
  const tag = subtree(wrapperOf(el)).find((one) => isSeen(one) && ownText(one).replace(/[×✕✖✗]/g, "").trim() === text);
  const hints = (one) => `${ownText(one)} ${one.getAttribute("class")} ${one.ariaLabel} ${one.dataset.testid}`;
  const crosses = (outer) => subtree(outer).filter((one) => isSeen(one) && !one.contains(tag) && /remove|delete|[×✕✖✗]/i.test(hints(one)));
  const found = lineage(tag).slice(0, 2).map(crosses).find((some) => some.length) ?? [];
  return found.filter((one) => !found.includes(one.parentElement));
}

// Brings the next options of a long list into view.
function scrollOptions(el) {
  const box = closest(el, (up) => isNew(up) && scrolls(up));
  const was = box?.scrollTop;
  box?.scrollBy({ top: box.clientHeight * 0.9, behavior: "instant" });
  return box?.scrollTop !== was;
}

function nearest(el, css) {
  const found = lineage(el).map((up) => [...up.querySelectorAll(css)].filter(isSeen)).find((some) => some.length) ?? [];
  return [found.find((one) => el.compareDocumentPosition(one) & Node.DOCUMENT_POSITION_FOLLOWING) ?? found.at(-1)].filter(Boolean);
}

// The cells of the first month in the picker that has opened. Other numbers between them are skipped.
function dayCells() {
  let run = [];
  for (const el of queryAll("*", openRoots()).filter((one) => /^\d\d?$/.test(ownText(one)) && isNew(one))) {
    if (Number(ownText(el)) === run.length + 1) run.push(el);
    else if (Number(ownText(el)) === 1 && run.length >= 28) break;
    else if (Number(ownText(el)) === 1) run = [el];
  }
  return run.length >= 28 ? run : [];
}

const pickerText = (el) => subtree(el).filter(isSeen).map((one) => (isNativeField(one) ? valueOf(one) : ownText(one))).join(" ");
const pickerMonth = () => lineage(dayCells()[14]).map(pickerText).find((text) => /\d{4}/.test(text)) ?? "";

// The field in which a picker lets one set the year, or else the month.
function pickerField(el, forYear) {
  const fields = lineage(dayCells()[14]).slice(0, 6).flatMap((up) => [...up.querySelectorAll("select,input")]).filter(isNew);
  return fields.filter((one) => (forYear ? /^\d{4}$/.test(valueOf(one)) : one.options?.length === 12)).slice(0, 1);
}

function pickerArrow(el, onward) {
  const ways = [/prev|back|[‹<←❮◀◄«]|left/i, /next|forward|[›>→❯▶►»]|right/i];
  const said = (one) => `${textOf(one)} ${one.title} ${one.ariaLabel} ${one.id} ${one.getAttribute("class")} ${one.dataset.direction}`;
  const fits = (one) => isSeen(one) && (subtree(one).length <= 5 || one.matches("button,[role=button]")) && !/\d/.test(textOf(one)) &&
    ways[+onward].test(said(one)) && !ways[+!onward].test(said(one));
  const found = lineage(dayCells()[14]).slice(0, 12).map((up) => subtree(up).filter(fits)).find((some) => some.length) ?? [];
  const arrows = found.filter((one) => !found.some((other) => other !== one && other.contains(one)));
  const byMonth = arrows.filter((one) => !/year|super|double|[«»]|<<|>>/i.test(said(one)));
  return (byMonth.length ? byMonth : arrows).slice(0, 1);
}

// Editors and drop-downs keep their value for the form in fields that nobody sees.
const hiddenText = () => queryAll("input,textarea", openRoots()).filter((el) => !isSeen(el)).map((el) => el.value).join("\n");
