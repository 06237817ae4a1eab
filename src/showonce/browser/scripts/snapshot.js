// The whole document as a flat list, for Python to reason about. `page/snapshot.py` reads this format.

const UNSEEN_TAGS = new Set(["script", "style", "template", "noscript", "head", "link", "meta"]);
const DRAWN = 1, BLOCK = 2, CLICKABLE = 4, SCROLLS = 8, SHADOW = 16, DISABLED = 32, SECRET = 64, EDITOR = 128;
const LONGEST_ATTRIBUTE = 2000;

function describeControl(el, role) {
  const control = { role };
  if (NAMED_ROLES.has(role) && el.type !== "hidden") control.name = nameOf(el, role);
  const value = isSecret(el) ? "" : valueOf(el);
  if (value !== null) control.value = value;
  const checked = checkedOf(el);
  if (checked !== null) control.checked = checked;
  if (el.localName === "select") control.options = optionsOf(el);
  return control;
}

// Most of a drawing is strokes, but a seat map is made of controls.
const DRAWN_CONTROL = "[role],[aria-label],[data-seat],[onclick],[tabindex]";
const isDrawnControl = (el) => el.matches(DRAWN_CONTROL) || el.querySelector(DRAWN_CONTROL) !== null;

function colourOf(style) {
  const parts = /^rgba?\((\d+), (\d+), (\d+)(?:, ([\d.]+))?\)$/.exec(style.backgroundColor);
  return parts && Number(parts[4] ?? 1) >= 0.5 ? parts.slice(1, 4).map(Number) : null;
}

function boxOf(el, left = scrollX, top = scrollY) {
  const rect = el.getBoundingClientRect();
  return [Math.round(rect.x + left), Math.round(rect.y + top), Math.round(rect.width), Math.round(rect.height)];
}

// `takeOver` may add an element's nodes from an earlier snapshot, and then gives the first; see `unchanged.js`.
function snapshot(takeOver) {
  const nodes = [];
  const left = scrollX, top = scrollY;

  function visit(el, parent, shadow, parentDrawn, folded) {
    const tag = el.localName;
    const role = roleOf(el);
    let flags = shadow ? SHADOW : 0;
    let box = null;
    const style = getComputedStyle(el);
    const display = style.display;
    const drawn = hasBox(el) || (parentDrawn && display === "contents");
    if (!display.startsWith("inline") && display !== "contents" || tag === "br") flags |= BLOCK;
    if (drawn) {
      box = boxOf(el, left, top);
      // What a wrapper of no height cuts off still reports its full size.
      folded &&= style.position !== "fixed" && (style.position !== "absolute" || folded.contains(el.offsetParent)) && folded;
      if (folded) box[3] = 0;
      else if (box[3] <= 2 && style.overflowY !== "visible" && parent >= 0 && tag !== "body") folded = el;
      if (style.cursor === "pointer") flags |= CLICKABLE;
      if (style.overflowY !== "visible" && el.scrollHeight > el.clientHeight + 4) flags |= SCROLLS;
    }
    if (drawn || (tag === "input" && isOperable(el))) flags |= DRAWN;
    if (role) {
      if (isDisabled(el)) flags |= DISABLED;
      if (isSecret(el)) flags |= SECRET;
      if (isEditor(el) || sheetOf(el)) flags |= EDITOR;
    }
    const attributes = {};
    for (const name of el.getAttributeNames()) {
      // Frameworks copy what is typed into the attribute, and hidden fields hold tokens.
      if (name === "value" && (flags & SECRET || el.type === "hidden")) continue;
      const text = el.getAttribute(name);
      if (text !== null && text.length <= LONGEST_ATTRIBUTE) attributes[name] = text;
    }
    let control = role || el.hasAttribute("aria-checked") ? describeControl(el, role) : null;
    const colour = drawn && (role === "button" || !el.firstChild) && colourOf(style);
    if (colour) control = { ...control, colour };
    const node = [idOf(el), parent, tag, attributes, "", "", flags, box, control];
    const index = nodes.push(node) - 1;
    if (tag === "select" || tag === "textarea") return node;

    let last = null;
    for (const scope of el.shadowRoot ? [el.shadowRoot, el] : [el]) {
      for (let child = scope.firstChild; child; child = child.nextSibling) {
        if (child.nodeType === Node.TEXT_NODE) {
          if (last) last[5] += child.data;
          else node[4] += child.data;
        } else if (child.nodeType === Node.ELEMENT_NODE && !UNSEEN_TAGS.has(child.localName)) {
          if (tag !== "svg" || child.localName === "title" || child.textContent || isDrawnControl(child)) {
            last = (!folded && takeOver?.(child, index, nodes)) || visit(child, index, shadow || scope !== el, drawn, folded);
          }
        }
      }
    }
    return node;
  }

  if (document.documentElement) visit(document.documentElement, -1, false, true, null);
  const focus = focused();
  return {
    id: DOCUMENT,
    url: location.href,
    base: document.baseURI,
    title: document.title,
    frame: window === window.top ? null : window.name,
    focus: focus ? idOf(focus) : 0,
    nodes,
  };
}

showonce.snapshot = () => snapshot();
