// What the page says right now, as lines of text: far cheaper than a snapshot, and enough to tell how
// a commit ended. Also the waits for the page to load and to change.

const ALARM = '[aria-invalid="true"],[class*="error" i],[class*="invalid" i],[class*="danger" i],[class*="fail" i],[id*="error" i]';
const NOTICE =
  '[role="alert"],[role="status"],[aria-live],output,[class*="success" i],[class*="message" i],[class*="toast" i],' +
  '[class*="flash" i],[class*="notice" i],[class*="notif" i],[class*="alert" i],[class*="snack" i],[class*="confirm" i]';
const CONTROLS = 'a,button,input,select,textarea,label,option,[role="button"],[contenteditable="true"]';
const SET_DIRECTLY = new Set(["date", "time", "datetime-local", "month", "week", "range", "color"]);
const LONGEST_LINE = 400;
// A slow advert can hold back the load event of a page that has long been usable.
const LOAD_PATIENCE_MS = 3000;

const linesOf = (text) => text.split(/[\n\t]/).map(squash).filter((line) => line && line.length <= LONGEST_LINE);

let dirty = true;
let watcher = null;
let onChange = null;
let touched = null;
let refusals = [];

function noteChanges(records) {
  dirty = true;
  for (const record of records) if (record.attributeName === "style") noteRestyling(record.target);
  onChange?.();
  if (!touched) return;
  for (const record of records) {
    for (const node of record.type === "characterData" ? [record.target] : record.addedNodes) {
      const el = node.nodeType === Node.ELEMENT_NODE ? node : node.parentElement;
      if (el) touched.add(el);
    }
  }
}

// Called by whatever reports the page's state, so that `changed` means "since Python last looked".
function looked() {
  watcher?.disconnect();
  watcher = observe(noteChanges);
  dirty = false;
}

// Styles can show an element with no change to the DOM.
for (const type of ["transitionend", "animationend"]) hear(type, () => noteChanges([]), true);

hear("invalid", (event) => {
  const field = event.target;
  if (touched) refusals.push([nameOf(field, roleOf(field)), field.validationMessage]);
  noteChanges([]);
}, true);

showonce.changed = (timeoutMs) =>
  hastenAftermath() || dirty || new Promise((resolve) => {
    const timer = setTimeout(() => resolve(false), timeoutMs);
    onChange = () => {
      clearTimeout(timer);
      onChange = null;
      resolve(true);
    };
  });

const once = (type) => new Promise((resolve) => hear(type, resolve));

// The browser takes it for a page that is loading until the script closes it, which many never do.
const isBeingWritten = () => document.readyState === "loading" && performance.getEntriesByType("navigation")[0]?.domContentLoadedEventStart > 0;

async function parsed() {
  if (document.readyState === "loading" && !isBeingWritten()) await once("DOMContentLoaded");
}

let loading = null;
function loaded() {
  return (loading ??= (async () => {
    if (document.readyState === "complete" || isBeingWritten()) return;
    await Promise.race([once("load"), parsed().then(() => pause(LOAD_PATIENCE_MS))]);
    // Our listener can run before those with which the page builds its widgets.
    await nextTask();
  })());
}

function isRed(colour) {
  const [red, green, blue] = colour.match(/[\d.]+/g).map(Number);
  return red > 130 && red > 1.8 * green && red > 1.6 * blue;
}

function redTexts(roots, among) {
  // A page has thousands of elements and few colours.
  const reds = {};
  return queryAll("*", roots).filter((el) => {
    let node = (!among || among(el)) && el.firstChild;
    while (node && !(node.nodeType === Node.TEXT_NODE && /\p{L}{3}/u.test(node.data))) node = node.nextSibling;
    const colour = node && getComputedStyle(el).color;
    return colour && (reds[colour] ??= isRed(colour));
  });
}

function fieldBeside(el) {
  for (let up = el, depth = 0; up && depth < 5; up = parentOf(up), depth++) {
    const fields = [...up.querySelectorAll(FIELDS)].filter(isSeen);
    if (up.localName === "form" || fields.length > 1) break;
    if (fields.length) return nameOf(fields[0], roleOf(fields[0]));
  }
  return "";
}

// A marked row of a form holds its field too; the message is the marked element that holds none.
function messages(marked) {
  return marked.filter((el) => !el.closest(CONTROLS) && !el.querySelector(FIELDS) && isDrawn(el)).map((el) => {
    const shown = el.innerText || (el.getRootNode().host?.innerText ?? "");
    return [el, linesOf(shown)];
  });
}

function glance({ mark = false, thorough = false, containing = "", among = null } = {}) {
  const roots = openRoots();
  const tops = [document.body, ...roots.slice(1).flatMap((root) => [...root.children])];
  const lines = tops.filter((el) => el?.checkVisibility()).flatMap((el) => linesOf(el.innerText ?? ""));
  const alarms = messages([...queryAll(ALARM, roots), ...(thorough ? redTexts(roots, among) : [])]);
  if (mark) {
    touched = new Set();
    refusals = [];
  }
  // A link is no notice, though the subject of a mail or a commit is often classed as a "message".
  const isLink = (el) => [...el.querySelectorAll("a[href]")].some((link) => link.innerText.trim() === el.innerText.trim());
  const notices = thorough ? messages(queryAll(NOTICE, roots)).flatMap(([el, said]) => (el.innerText && isLink(el) ? [] : said)) : [];
  return {
    document: DOCUMENT,
    url: location.href,
    lines: containing ? lines.filter((line) => line.toLowerCase().includes(containing)) : lines,
    alarms: alarms.flatMap(([el, said]) => said.map((line) => [fieldBeside(el), line])),
    refusals,
    notices,
    headings: thorough ? queryAll("h1,h2,h3", roots).filter(isDrawn).flatMap((el) => linesOf(el.innerText)) : [],
    touched: [...(touched ?? [])].filter((el) => !el.isConnected || isDrawn(el)).flatMap((el) => linesOf(el.innerText ?? "")),
    asks_password: queryAll('input[type="password"]', roots).some(isSeen),
  };
}

showonce.glance = async (options) => {
  await parsed();
  looked();
  return glance(options);
};

showonce.look = async (selectors) => {
  await loaded();
  looked();
  return selectors?.length ? { ...snapshot(), selected: selected(selectors) } : snapshot();
};

showonce.flush = async () => {
  await nextTask();
  return DOCUMENT;
};
