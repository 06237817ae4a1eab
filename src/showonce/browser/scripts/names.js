// The role of a control, and the words that a person would call it by.

const FIELD_ROLES = new Set([
  "textbox", "searchbox", "combobox", "listbox", "spinbutton", "slider", "checkbox", "radio", "switch", "file",
]);
const NAMED_ROLES = new Set([
  ...FIELD_ROLES, "button", "link", "tab", "menuitem", "menuitemcheckbox", "menuitemradio", "option",
  "radiogroup", "group", "dialog", "alertdialog", "img",
]);
const ROLE_TAGS = new Set(["a", "area", "button", "input", "select", "textarea", "fieldset", "dialog", "img"]);
const FIELDS =
  'input:not([type="hidden"]),select,textarea,[contenteditable="true"],[contenteditable=""],' +
  '[role="combobox"],[role="slider"],[role="switch"],[role="checkbox"],[role="spinbutton"]';
// Widgets wrap their input in several layers; a label further out than this belongs to something else.
const LABEL_REACH = 8;
const LONGEST_LABEL = 120;

function roleOf(el) {
  if (el.hasAttribute("role") || ROLE_TAGS.has(el.localName)) {
    // ARIA gives no role to password, date, colour and file inputs.
    return a11y.getRole(el) ?? (el.localName !== "input" ? "" : el.type === "file" ? "file" : "textbox");
  }
  if (el.localName === "summary") return "button";
  return el.hasAttribute("contenteditable") && isEditor(el) ? "textbox" : "";
}

const tidy = (text) => squash(text).replace(/^\*\s*|[\s:*：]+$/g, "");

function labelText(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.nodeType !== Node.ELEMENT_NODE || node.matches(`${FIELDS},script,style,button`)) return "";
  if (node.localName !== "label" && node.getAttribute("aria-hidden") === "true") return "";
  if (node.localName === "img") return node.alt;
  const children = node.localName === "slot" ? node.assignedNodes({ flatten: true }) : [...node.childNodes];
  return children.map((child) => {
    if (child.nodeType !== Node.ELEMENT_NODE) return labelText(child);
    const gap = child.matches("div,p,li,br,h1,h2,h3,h4,h5,h6") ? " " : "";
    return isDrawn(child) ? gap + labelText(child) + gap : "";
  }).join("");
}

// A custom drop-down often lists itself among its labels, which would put its value in its name.
function statedLabel(el) {
  const root = el.getRootNode();
  const named = (el.getAttribute("aria-labelledby") ?? "").split(" ").map((id) => root.getElementById(id));
  const isGroup = el.matches('fieldset,[role$="group"]');
  const outside = named.filter((label) => label && (isGroup || !el.contains(label)));
  const stated = tidy(el.getAttribute("aria-label") ?? "");
  const written = () => tidy([...(el.labels ?? [])].map(labelText).join(" "));
  // Libraries fill in aria-label with the hint, or with the present choice.
  const isHint = stated && stated === tidy(el.placeholder ?? "");
  const isChoice = stated && el.getAttribute("role") === "combobox" && stated === tidy(el.textContent) && besideLabel(el);
  return tidy(outside.map(labelText).join(" ")) || (isHint && written()) || (!isChoice && stated) || written();
}

function otherField(container, el) {
  const rival = (f) => f !== el && !f.contains(el) && !el.contains(f) && f.getAttribute("aria-hidden") !== "true" && isSeen(f);
  return (container.matches(FIELDS) && rival(container)) || [...container.querySelectorAll(FIELDS)].some(rival);
}

function siblingText(start, direction, el) {
  for (let node = start[direction]; node; node = node[direction]) {
    if (node.nodeType === Node.ELEMENT_NODE) {
      if (otherField(node, el)) return "";
      if (!isDrawn(node)) continue;
      // A label with its own control, though that is a button or out of sight.
      if ([node, ...node.querySelectorAll("label")].some((one) => one.control && node.contains(one.control))) return "";
      // The title of a page or a form is no better a name than the field's own hint.
      if (el.placeholder && node.matches("h1,h2")) return "";
    }
    const text = tidy(labelText(node));
    if (/[\p{L}\p{N}]/u.test(text)) return text.length <= LONGEST_LABEL ? text : "";
  }
  return "";
}

function columnHeading(el) {
  const cell = el.closest("td");
  const head = cell?.closest("table")?.rows[0];
  if (!head || head === cell.parentElement || head.cells.length !== cell.parentElement.cells.length) return "";
  return [...head.cells].every((c) => c.localName === "th") ? tidy(labelText(head.cells[cell.cellIndex])) : "";
}

// Some forms write each field's name under it.
function labelBelow(el, wrappers) {
  const after = wrappers.length > 1 && !el.placeholder && !el.title && el.nextElementSibling;
  return after && /(label|caption)(?!s)/i.test(after.className) ? tidy(labelText(after)) : "";
}

// The text that stands beside a field which has no label of its own.
function besideLabel(el) {
  const wrappers = [el];
  for (let up = parentOf(el); up && up !== document.body && wrappers.length <= LABEL_REACH; up = parentOf(up)) {
    if (otherField(up, el)) break;
    const labels = [...up.querySelectorAll("label")].map((label) => tidy(labelText(label))).filter(Boolean);
    if (labels.length === 1) return labels[0];
    wrappers.push(up);
  }
  const heading = columnHeading(el);
  if (heading) return heading;
  const before = (wrapper) => siblingText(wrapper, "previousSibling", el);
  if (isBox(el)) return siblingText(el, "nextSibling", el) || wrappers.map(before).find(Boolean) || "";
  // Inside a custom drop-down the nearest text is its current value, so there we look from outside in.
  if (el.getAttribute("role") === "combobox") wrappers.reverse();
  const near = wrappers.map(before).find(Boolean) ?? "";
  return wrappers.length > 2 && el.placeholder ? "" : near || labelBelow(el, wrappers);
}

function nameOf(el, role) {
  if (FIELD_ROLES.has(role) || role === "radiogroup") {
    const ownText = !isNativeField(el) && ["checkbox", "radio", "switch"].includes(role) && !el.labels?.length;
    return (
      statedLabel(el) ||
      (ownText && role !== "switch" ? tidy(a11y.computeAccessibleName(el)) : "") ||
      besideLabel(el) ||
      tidy(el.placeholder || el.title || "")
    );
  }
  // Most links and buttons hold plain text, for which the full algorithm is slow and adds nothing.
  const plain = role !== "img" && el.localName !== "input" && !el.firstElementChild &&
    !el.hasAttribute("aria-label") && !el.hasAttribute("aria-labelledby");
  return (plain && squash(el.textContent)) || squash(a11y.computeAccessibleName(el)) || squash(el.title ?? "");
}
