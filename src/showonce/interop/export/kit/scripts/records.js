// Page functions for lists, their fields and their pagers.

const scrolls = (el) =>
  !el.matches("html,body") && getComputedStyle(el).overflowY !== "visible" && el.scrollHeight > el.clientHeight + 4;
const ROW = "tr,[role=row]";
const TABLE = "table,[role=table],[role=grid],[role=treegrid]";
const rowsOf = (table) => [...table.querySelectorAll(ROW)].filter((row) => row.closest(TABLE) === table.closest(TABLE));

function isHeader(row) {
  const isHeading = (cell) => cell.matches("th,[role=columnheader]");
  const cells = [...row.children];
  return row.matches("thead > tr") || (cells.slice(1).some(isHeading) && cells.every((cell) => isHeading(cell) || !textOf(cell)));
}

// For each row, the cell that covers each column.
function gridOf(rows) {
  const grid = rows.map(() => []);
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of row.children) {
      while (grid[top][left]) left++;
      for (const line of grid.slice(top, top + (cell.rowSpan || 1))) {
        for (let step = 0; step < (cell.colSpan ?? 1); step++) line[left + step] = cell;
      }
    }
  });
  return grid;
}

// Without marked headings they are the first row. A fixed header may be a table of its own, just before.
function headingsOf(table) {
  const marked = (up) => [...up.querySelectorAll(ROW)].filter((row) => isHeader(row) && row.children.length > 1);
  const own = marked(table).filter((row) => row.closest(TABLE) === table.closest(TABLE));
  const before = lineage(table).slice(0, 3).flatMap(earlier).find((up) => up.querySelector(ROW));
  const fixed = before && marked(before).length === before.querySelectorAll(ROW).length ? marked(before) : [];
  const above = earlier(table).slice(0, 1).filter((one) => /head|hdr/i.test(one.className) && one.children.length > 1);
  const rows = [own, fixed, rowsOf(table), above, [...table.children]].find((some) => some.length) ?? [];
  const header = rows.filter((row, at) => !at || (isHeader(row) && row.previousElementSibling === rows[at - 1]));
  const words = (cell) =>
    (textOf(cell) || squash(cell.textContent)).replace(cell.querySelector(".sortpriority")?.textContent ?? "", "").replace(/[▲▼△▽↑↓⇅↕⬆⬇▴▾]/g, "");
  const grid = gridOf(header);
  const names = (grid[0] ?? []).map((_, at) => [...new Set(grid.map((line) => line[at]))].filter(Boolean).map(words).filter(Boolean).join(" / "));
  const count = (name, at) => names.slice(0, at + 1).filter((other) => other === name).length;
  return { header, names: names.map((name, at) => (name && count(name, at) > 1 ? `${name} (${count(name, at)})` : name)) };
}

function hasColumns(el, wanted) {
  const { names } = headingsOf(el);
  return wanted.filter((name) => names.some((one) => same(one, name))).length >= 0.6 * wanted.length;
}

function cellOf(row, column) {
  const table = row.closest(TABLE) ?? row.parentElement;
  const place = typeof column === "number" ? column - 1 : headingsOf(table).names.findIndex((name) => same(name, column));
  const rows = table.querySelector("[rowspan]") ? [...row.parentElement.children] : [row];
  return [gridOf(rows)[rows.indexOf(row)][place]].filter(Boolean);
}

const isBodyRow = (row, start) =>
  !headingsOf(row.closest(TABLE) ?? row.parentElement).header.includes(row) && row.children.length > 0 &&
  (start === null || same(textOf(row.children[0]), start));

function headingAbove(el) {
  const headings = [...document.querySelectorAll("h1,h2,h3,h4,h5,h6,caption,legend,summary")];
  const before = (one) => one === el.firstElementChild || one.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING;
  return textOf(headings.findLast(before) ?? document.head).replace(/\s*\(?\d[\d,.]*\)?$/, "");
}

// The heading of a record's group. One inside a record that is built like this one is that record's own.
function lastBefore(el, css) {
  const inRecord = (one) => lineage(one).some((up) => up !== one && up.localName === el.localName &&
    up.className === el.className && up.children.length === el.children.length && !up.contains(el));
  const found = [...document.querySelectorAll(css)].filter(
    (one) => one.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING && !inRecord(one));
  return found.slice(-1);
}

// A build tool's suffix on a class, and classes for passing states, do not count.
function isLike(el, step) {
  const [, head, written, bare, attribute] = /^([^.[]*)((?:\.[\w-]+)*)(\.?)(.*)$/.exec(step);
  const wanted = written.split(".").slice(1);
  const state = /(^|[-_])(odd|even|first|last|active|current|selected|hover|focus|open|hidden|highlight)$|^(is|has|ng)-/i;
  const stems = [...el.classList].filter((name) => !state.test(name)).map((name) => name.replace(/_{2,3}[\w-]{5}$/, ""));
  const [, name, value] = /^\[(.*)=(.*)\]$/.exec(attribute) ?? [];
  return el.matches(head || "*") && (!name || el.getAttribute(name) === value) && !(bare && stems.length > wanted.length) &&
    wanted.every((one) => el.classList.contains(one) || stems.includes(one));
}

// `itself` lets the first step be the element, as one of several that make a record.
function followPath(el, path, itself) {
  let found = [el];
  for (const [, child, step] of path.matchAll(/(> )?([^\s>]+)/g)) {
    const unwrapped = (one) => (one.matches("b,strong,em,i,u,font,mark") ? [...one.children].flatMap((inner) => [inner, ...unwrapped(inner)]) : []);
    const fitting = (some) => some.filter((one) => isLike(one, step));
    found = found.flatMap((from) => {
      const tops = itself ? [from] : [...from.children];
      if (!child) return fitting(tops.flatMap(subtree));
      return fitting(tops).length ? fitting(tops) : fitting(tops.flatMap(unwrapped));
    });
    itself = false;
  }
  return found;
}

// The siblings around a record's main element that belong to it. The last record is no longer than others.
function withSiblings(el, main, before, after) {
  const parts = [el];
  for (const step of before.toReversed()) {
    if (parts[0].previousElementSibling && isLike(parts[0].previousElementSibling, step)) parts.unshift(parts[0].previousElementSibling);
  }
  const later = [...el.parentElement.children].slice(earlier(el).length + 1);
  const end = later.findIndex((one) => isLike(one, main) || (before.length && isLike(one, before[0])));
  const own = later.slice(0, end < 0 ? later.length : end).filter((one) => textOf(one) && after.some((step) => isLike(one, step)));
  return [...parts, ...(end < 0 ? own.slice(0, after.length) : own)];
}

// The elements that come right after a label, or else the innermost that begin with it.
function afterLabel(el, label, step) {
  const bare = (text) => text.replace(/^[\s:：*|·•,;–-]+|[\s:：*|·•,;–-]+$/g, "");
  const wordsBefore = (one) => {
    for (let node = one.previousSibling; node; node = node.previousSibling) {
      const isElement = node.nodeType === Node.ELEMENT_NODE;
      const text = isElement ? textOf(node) : node.nodeType === Node.TEXT_NODE ? node.data : "";
      if (/\p{L}/u.test(text) || (isElement && !node.matches("br,i,svg"))) return bare(text);
    }
    return "";
  };
  const alike = subtree(el).filter((one) => isLike(one, step));
  const after = alike.filter((one) => same(wordsBefore(one), label) && !one.matches("dt,th,label") && !textOf(one).endsWith(":"));
  const begun = alike.filter((one) => subtree(one).length <= 10 && same(bare(/^([^:：]*)[:：]./.exec(textOf(one))?.[1] ?? ""), label));
  return after.length ? after : begun.filter((one) => !begun.some((other) => other !== one && one.contains(other)));
}

// An element's text, a field's value or an attribute. An address may be that of the one link in or around it.
function readValue(el, attribute) {
  let text = el.getAttribute(attribute) ?? "";
  if (attribute === "href" || attribute === "src") {
    const inside = el.hasAttribute(attribute) ? [el] : [...el.querySelectorAll(`[${attribute}]`)];
    const holders = inside.length ? inside : [el.closest(`[${attribute}]`)].filter(Boolean);
    const addresses = new Set(holders.map((one) => new URL(one.getAttribute(attribute), one.baseURI).href));
    text = addresses.size === 1 ? [...addresses][0] : "";
  } else if (!attribute && isBox(el)) text = el.checked ? "yes" : "no";
  else if ((!attribute || attribute === "value") && isNativeField(el)) text = valueOf(el);
  else if (!attribute) text = textOf(el);
  return { text, shown: isDrawn(el), disabled: el.matches("a,button,input,[role=button]") && isDisabled(el) };
}

function isTotal(row) {
  const cell = [...row.children].find(textOf);
  const says = /^((grand|sub|overall)[- ]?)?(totals?|totale|totaal|sum|summe|gesamt)\s*(\(.*\)|\d.*|for .*)?[\s:*]*$/i;
  const isSetOff = () => cell.matches("th,[colspan],:has(b,strong)") || /^(sub|grand)|:$/i.test(textOf(cell)) ||
    [...row.parentElement.children].slice(-3).includes(row);
  return row.matches("tfoot > tr") || /(^|[-_\s])(sub|grand)?totals?($|[-_\s]|row)/i.test(row.className) ||
    (cell !== undefined && says.test(textOf(cell)) && isSetOff());
}

// Null for what stands between records. `place` tells equal records apart in a list that is drawn in part.
function describeRecord(el, { has, needs, unless, cells, adverts, columns }) {
  const holdsOne = (step) => subtree(el).slice(1).some((one) => isLike(one, step));
  const isAdvert = /(^|[-_\s])(ads?|advert\w*|sponsored)($|[-_\s])/i.test(el.getAttribute("class") ?? "");
  const named = columns.filter((name) => [...el.children].some((cell) => same(cell.textContent, name))).length;
  const namesColumns = named > 0.5 * columns.length && (named > 1 || !el.previousElementSibling);
  const isHeading = namesColumns || (columns.length || el.matches(ROW) ? isHeader(el) || isTotal(el) : false);
  if (isHeading || (isAdvert && !adverts) || !(textOf(el) || el.querySelector("a,button,input,img,video,iframe"))) return null;
  if (has.filter(holdsOne).length < Math.min(needs, has.length) || unless.some((step) => isLike(el, step) || holdsOne(step))) return null;
  if (el.children.length < cells[0] || el.children.length > (cells[1] ?? Infinity)) return null;
  const box = lineage(el).slice(1, 6).find(scrolls);
  const isPlaced = box || getComputedStyle(el).position === "absolute" || el.matches("[aria-rowindex],[data-index]");
  const top = box ? box.scrollTop - box.getBoundingClientRect().y : scrollY;
  const links = subtree(el).filter((one) => one.matches('a[href]:not([href="#"],[href^="javascript:"])'));
  const stated = [...el.attributes].find(({ name }) => /^(data-(.+-)?(id|key|pk|sku|uid|uuid|slug)|row-id)$/.test(name));
  return {
    text: textOf(el),
    shown: isDrawn(el),
    template: /template|prototype|empty-form|clone|skeleton|placeholder|filtered/i.test(el.getAttribute("class") ?? ""),
    group: lineage(el).slice(1).map((up) => earlier(up).length).join(),
    place: isPlaced && isDrawn(el) ? Math.round(el.getBoundingClientRect().y + top) : null,
    "data id": stated?.value,
    box: el.querySelector("input[type=checkbox],input[type=radio]")?.getAttribute("value"),
    link: links.find(textOf)?.href,
    links: links.map((link) => link.href).join(" "),
    id: el.id,
  };
}

// Lists that stand side by side are groups of one list. Those in other parts of the page are not.
function regionOf(el, item) {
  const around = lineage(el);
  return isDrawn(el) && el.querySelector(item) ? around.slice(2).map((up) => earlier(up).length).join() : null;
}

// "Basket (0)" in a page's header does not say that its list is empty.
const contentText = (el) =>
  subtree(el).filter((one) => ownText(one) && isSeen(one) && !one.closest("a,button,label,nav,header,footer,aside")).map(ownText);

function scrollPast(el, toEnd) {
  const box = closest(parentOf(el), scrolls) ?? document.scrollingElement;
  if (toEnd) box.scrollTo({ top: box.scrollHeight, behavior: "instant" });
  else el.scrollIntoView({ block: "start", behavior: "instant" });
}

const classesOf = (el) => `${el.getAttribute("class") ?? ""} ${el.id} ${el.ariaLabel ?? ""} ${el.dataset?.testid ?? ""}`;
const isInPager = (el) => lineage(el).slice(0, 5).some((up) => /pagin|pager|paging|pagenav|\bpages\b/i.test(classesOf(up)));

// The link to the number after the current one, which is marked or is the one number that is no link.
function isNextNumber(el) {
  let item = el;
  while (item.parentElement.children.length === 1 && textOf(item.parentElement) === textOf(item)) item = item.parentElement;
  const number = Number(/^\W*(\d+)\W*$/.exec(textOf(el))?.[1]);
  const siblings = [...item.parentElement.childNodes];
  const before = siblings.slice(0, siblings.indexOf(item)).findLast((node) => /\d/.test(node.textContent));
  if (!before || Number(/\d+/.exec(before.textContent)) !== number - 1) return false;
  const inside = before.nodeType === Node.ELEMENT_NODE ? subtree(before) : [];
  const isMarked = (one) => one.matches("[aria-current]:not([aria-current=false]),:disabled") || one.href === location.href ||
    /(?<!in)active|current|selected|this-page/i.test(one.getAttribute("class") ?? "");
  return inside.some(isMarked) || !inside.some((one) => one.matches("a[href],button,[onclick]"));
}

// Where a page has several pagers, the list's own shares the smallest element with it.
function pagerScope(el) {
  const pagers = (up) => [...up.querySelectorAll("[rel~=next],[class*=pagin i],[class*=pager i]")];
  const holdsPager = (up) => pagers(up).some((one) => isSeen(one) && !one.contains(el) && !el.contains(one));
  return [lineage(el).slice(1).find(holdsPager) ?? document.documentElement];
}

// What a control that may lead to more records says about itself. Null for one in a side bar or a carousel.
function describeControl(el) {
  const isAside = lineage(el).slice(0, 5).some((up) => /carousel|slider|slick|swiper|datepicker|wizard|breadcrumb/i.test(classesOf(up)));
  if (!isSeen(el) || subtree(el).length > 8 || isAside || el.closest("aside")) return null;
  const own = [...subtree(el), ...(el.parentElement.children.length === 1 ? [el.parentElement] : [])];
  const hints = subtree(el).flatMap((one) => [one.ariaLabel, one.title, one.alt]).filter(Boolean);
  return {
    says: [textOf(el) || el.value || "", ...hints, ...(el.matches("[rel~=next]") ? ["next page"] : [])],
    classes: own.map(classesOf).join(" ").replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z]+/g, " ").toLowerCase(),
    address: el.getAttribute("href") ?? "",
    paging: isInPager(el),
    following: isNextNumber(el),
    ended: isDisabled(el) || own.some((one) => /(^|[-_\s])(disabled?|inactive)($|\s)/i.test(one.getAttribute("class") ?? "")),
  };
}
