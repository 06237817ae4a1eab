// Reading every element of a large page holds the person's click up, so the parts that stayed are taken over
// from the last snapshot. A part has stayed if nothing in it was changed, no attribute around it was, each of
// its elements is as visible as it was, it holds no field, and its first and last element have moved alike.
// What an action has changed is read in the pause after it, if the person leaves one.

const LARGE_PAGE = 1000;
const MOST_CHANGES = 1000;
const STYLE_SHEETS = 'style,link[rel~="stylesheet" i]';

// The nodes that were changed, each with whether that reaches all inside it. Null when all must be read.
let changes = null;

function noteTouched(node, deeply) {
  const el = node instanceof Element ? node : node.host ?? node.parentElement;
  if (!el || el.matches(STYLE_SHEETS) || changes?.size > MOST_CHANGES) changes = null;
  else changes?.set(el, deeply || changes.get(el));
}

function noteMutation(record) {
  if (!changes) return;
  noteTouched(record.target, record.type === "attributes");
  for (const node of [...record.addedNodes, ...record.removedNodes]) {
    if (!(node instanceof Element)) continue;
    if (node.matches(STYLE_SHEETS) || node.querySelector(STYLE_SHEETS)) changes = null;
    // One that was moved has other styles at its new place.
    else if (ids.has(node) && node.isConnected) noteTouched(node, true);
  }
}

const isReadAnyway = ([, , , attributes, , , , , control]) =>
  control?.value !== undefined || FIELD_ROLES.has(control?.role) || "aria-labelledby" in attributes;

// For each earlier node: where its descendants end, and whether it or one of them must be read again.
function survey(earlier, places, actedOn) {
  const ends = earlier.map((_, at) => at + 1), stale = new Uint8Array(earlier.length);
  for (let at = earlier.length - 1; at > 0; at--) ends[earlier[at][1]] = Math.max(ends[earlier[at][1]], ends[at]);
  for (const [el, deeply] of [...changes, [actedOn, false]]) {
    const known = closest(el, (one) => places.has(ids.get(one))), at = places.get(ids.get(known));
    if (known) stale.fill(1, at, deeply && known === el ? ends[at] : at + 1);
  }
  for (let at = earlier.length - 1; at > 0; at--) {
    const node = earlier[at];
    if (!stale[at]) {
      const el = elementOf(node[0]);
      stale[at] = !el || isReadAnyway(node) || hasBox(el) !== (node[7] !== null);
    }
    if (stale[at]) stale[node[1]] = 1;
  }
  return { ends, stale };
}

// How far the node's element has moved. Null if its size is another.
function shiftOf(node) {
  if (!node[7]) return [0, 0];
  const [x, y, width, height] = boxOf(elementOf(node[0]));
  return width === node[7][2] && height === node[7][3] ? [x - node[7][0], y - node[7][1]] : null;
}

function takingOver(earlier, actedOn) {
  const places = new Map(earlier.map((node, at) => [node[0], at]));
  const { ends, stale } = survey(earlier, places, actedOn);
  return (el, parent, nodes) => {
    const from = places.get(ids.get(el));
    if (from === undefined || stale[from]) return null;
    let last = ends[from] - 1;
    while (last > from && !earlier[last][7]) last--;
    const shift = shiftOf(earlier[from]);
    if (!shift || (last > from && String(shiftOf(earlier[last])) !== String(shift))) return null;
    const [dx, dy] = shift, start = nodes.length;
    for (let at = from; at < ends[from]; at++) {
      const old = earlier[at], box = old[7];
      const node = at > from && start === from && !dx && !dy ? old : old.slice();
      if (node !== old) {
        node[1] += start - from;
        node[7] = box && [box[0] + dx, box[1] + dy, box[2], box[3]];
      }
      nodes.push(node);
    }
    // Its parent and the text after it are no part of it.
    return Object.assign(nodes[start], { 1: parent, 5: "" });
  };
}

// The nodes that were read last, and whether that was in a pause between actions.
let lastRead = null;
let wasInPause = false;
const isWorthIt = () => changes && lastRead?.length > LARGE_PAGE;

// A test for the elements that can show text which they did not at the last action. Null stands for all.
function mayShowNews() {
  if (!isWorthIt() || wasInPause) return null;
  const drawn = new Set(lastRead.map((node) => node[7] && node[0]));
  return (el) => !drawn.has(ids.get(el)) || changes.has(el);
}

function snapshotAfter(actedOn, { inPause = false } = {}) {
  const shot = snapshot(actedOn && isWorthIt() ? takingOver(lastRead, actedOn) : null);
  [changes, lastRead, wasInPause] = [new Map(), shot.nodes, inPause];
  return shot;
}
