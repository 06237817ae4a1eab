// Overlays that have faded out, and take clicks until a timer of the page removes them.

const LOOK_FOR_REMOVAL_MS = 4;
const passed = new Set();
const passages = new Map();

const showsThrough = (el) => !el.checkVisibility({ opacityProperty: true, visibilityProperty: true });
const hasJustFaded = (el) => performance.now() - fadedAt.get(el) < LONGEST_ANIMATION_MS && isDrawn(el) && showsThrough(el);

// A part that still shows, such as a spinner or a second question, means that the overlay is there to stay.
function isBlank(el) {
  if (!isDrawn(el) || (hasBox(el) && showsThrough(el))) return true;
  const { backgroundColor, backgroundImage } = getComputedStyle(el);
  const isBare = backgroundColor === "rgba(0, 0, 0, 0)" && backgroundImage === "none";
  const hasText = [...el.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
  if (isSeen(el) && (!isBare || hasText || !el.children.length)) return false;
  return [...el.children].every(isBlank);
}

// An animation lets the pointer through without touching any attribute.
function passFaded(target) {
  const box = target.getBoundingClientRect();
  const hit = elementAt(box.x + box.width / 2, box.y + box.height / 2);
  const overlay = hit && !holds(hit, target) && closest(hit, (el) => holds(parentOf(el), target));
  if (!overlay || passages.has(overlay)) return false;
  const parts = [overlay, ...overlay.querySelectorAll("*")];
  const faded = parts.filter(hasJustFaded);
  if (!faded.length || !isBlank(overlay)) return false;
  for (const el of faded) passed.add(el);
  passages.set(overlay, parts.map((el) => el.animate({ pointerEvents: ["none", "none"] }, { duration: Infinity })));
  return true;
}

const isPassing = () => passages.size > 0;

function stopPassing() {
  for (const animations of passages.values()) animations.forEach((animation) => animation.cancel());
  passages.clear();
}

// What the page does as it removes one may change a field.
async function passedHaveGone() {
  if (!passed.size) return;
  while ([...passed].some(hasJustFaded)) await pause(LOOK_FOR_REMOVAL_MS);
  passed.clear();
  await nextTask();
}
