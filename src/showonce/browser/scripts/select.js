// What the selectors of an imported recording match, in Puppeteer's syntax. `page/selecting.py` decides.

const HOP = " >>>> ";
const ARIA_ATTRIBUTE = /\[\s*(\w+)\s*=\s*(["'])((?:\\.|.)*?)\2\s*\]/g;
const NAMEABLE =
  "a,area,button,input,select,textarea,summary,img,fieldset,dialog,h1,h2,h3,h4,h5,h6," +
  "[role],[aria-label],[aria-labelledby],[title],[contenteditable]";
const CELLS = "td:not(:has(*)),th:not(:has(*))";
const NAMED_FROM_OUTSIDE = "input,select,textarea,img,svg,slot,[aria-label],[aria-labelledby],[title],[contenteditable]";
// Chrome's own words for roles, where they are not ARIA's.
const CHROME_ROLES = { image: "img", generic: "", none: "", presentation: "", LabelText: "", DisclosureTriangle: "button" };
const ROLES_OF_FIELDS = /^(Date|DateTime|InputTime|ColorWell)$/;

const comparable = (text) => squash(text ?? "").toLowerCase();

function rootsIn(scope) {
  return scope.shadowRoot ? [...openRoots(scope.shadowRoot), ...openRoots(scope)] : openRoots(scope);
}

function hasRole(el, role) {
  if (ROLES_OF_FIELDS.test(role)) return el.localName === "input";
  const wanted = CHROME_ROLES[role] ?? role;
  if (wanted === "") return !NAMED_ROLES.has(roleOf(el));
  return [roleOf(el), a11y.getRole(el), el.localName === "a" ? "link" : null].includes(wanted);
}

function byAria(scope, text, names) {
  const wanted = {};
  const rest = text.replace(ARIA_ATTRIBUTE, (_, key, quote, value) => ((wanted[key] = value), ""));
  const name = comparable(wanted.name ?? rest);
  const namesOf = (el) => {
    // A link goes by its drawn text in Selenium, and by its accessible name in Chrome.
    if (!names.has(el)) names.set(el, [a11y.computeAccessibleName(el), el.localName === "a" ? el.innerText : "", isNativeField(el) ? nameOf(el, roleOf(el)) : ""].map(comparable));
    return names.get(el);
  };
  // Working out a name is slow, and most elements have theirs from their own text.
  const start = tidy(name).split(" ")[0];
  const mayFit = (el) => el.matches(NAMED_FROM_OUTSIDE) || el.querySelector(NAMED_FROM_OUTSIDE) || !el.textContent.trim() || el.textContent.toLowerCase().includes(start);
  const isNamed = (el) => mayFit(el) && isOperable(el) && namesOf(el).map(tidy).includes(tidy(name));
  const found = queryAll(name ? `${NAMEABLE},${CELLS}` : "*", rootsIn(scope)).filter((el) => (!name || isNamed(el)) && (!wanted.role || hasRole(el, wanted.role)));
  // A colon or a star may come from a style sheet. But the field "Email:" is not the option "Email".
  const exact = found.filter((el) => name && namesOf(el).includes(name));
  return exact.length ? exact : found;
}

function byText(scope, text) {
  const wanted = squash(text);
  const textOf = (el) => squash(isNativeField(el) ? (isBox(el) || isSecret(el) ? "" : el.value) : el.textContent);
  const holding = queryAll("*", rootsIn(scope)).filter((el) => textOf(el).includes(wanted) && isDrawn(el));
  const innermost = holding.filter((el) => !holding.some((other) => other !== el && el.contains(other)));
  const whole = innermost.filter((el) => textOf(el) === wanted);
  return whole.length ? whole : innermost;
}

function byXPath(scope, path) {
  const found = document.evaluate(path, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: found.snapshotLength }, (_, index) => found.snapshotItem(index));
  return nodes.filter((node) => node.nodeType === Node.ELEMENT_NODE);
}

function hop(scope, part, names) {
  const [, kind, rest] = /^(?:(aria|text|xpath|pierce)\/)?(.*)$/s.exec(part);
  if (kind === "aria") return byAria(scope, rest, names);
  if (kind === "text") return byText(scope, rest);
  if (kind === "xpath") return byXPath(scope, rest);
  if (kind === "pierce") return queryAll(rest, rootsIn(scope));
  const inShadow = scope.shadowRoot ? queryAll(rest, [scope.shadowRoot]) : [];
  return inShadow.length ? inShadow : queryAll(rest, [scope]);
}

function selected(selectors) {
  const names = new Map();
  const idsOf = (selector) => {
    try {
      const found = selector.split(HOP).reduce((scopes, part) => scopes.flatMap((scope) => hop(scope, part, names)), [document]);
      return [...new Set(found)].map(idOf);
    } catch (error) {
      // A selector that this browser cannot read matches nothing, and the others may do.
      if (error instanceof DOMException || error instanceof TypeError) return [];
      throw error;
    }
  };
  return Object.fromEntries(selectors.map((selector) => [selector, idsOf(selector)]));
}
