// Marks the elements that showonce is about to use, or has answered with.

// An animation changes neither the DOM, nor the layout, nor what the page can query.
const SPOTLIGHT = { outline: "3px solid #e8a200", outlineOffset: "1px", backgroundColor: "#ffd84d66" };
let spotlit = new Map();

// A box is too small to catch the eye, and may be hidden behind a styled label.
const withLabels = (el) => (isBox(el) && el.labels.length ? [...el.labels, ...(el.closest("label") ? [] : [el])] : [el]);

showonce.spotlight = ({ nodes, reveal }) => {
  const wanted = nodes.map(elementOf).filter(Boolean).flatMap(withLabels);
  const before = spotlit;
  spotlit = new Map(wanted.map((el) => [el, before.get(el) ?? el.animate([SPOTLIGHT, SPOTLIGHT], { duration: Infinity })]));
  for (const [el, animation] of before) if (!spotlit.has(el)) animation.cancel();
  if (reveal && !before.has(wanted[0])) wanted[0]?.scrollIntoViewIfNeeded();
};
