// Sending a large page to Python takes longer than reading it, so only what differs from the last state is
// sent. `trace/reuse.py` puts it together again, and describes the format.

// The state that was sent last: its nodes, and the lines of its glance.
let sent = null;

function same(one, other) {
  if (one === other) return true;
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return false;
  let unmatched = 0;
  for (const key in one) {
    if (!same(one[key], other[key])) return false;
    unmatched++;
  }
  for (const _ in other) unmatched--;
  return unmatched === 0;
}

// Equal but for its id, its parent and the numbers of its box.
const isMoved = (node, old) =>
  node === old ||
  (node[2] === old[2] && node[4] === old[4] && node[5] === old[5] && node[6] === old[6] &&
    !node[7] === !old[7] && same(node[3], old[3]) && same(node[8], old[8]));

function continues(run, node, old, from, at) {
  const [start, count, idShift, outerShift] = run;
  if (from !== start + count || node[0] !== old[0] + idShift) return false;
  if (node[1] !== old[1] + (old[1] < start ? outerShift : at - from)) return false;
  return !node[7] || node[7].every((number, side) => number === old[7][side] + run[4 + side]);
}

function piecesOf(nodes, earlier) {
  const pieces = [];
  let places = null, run = null, from = -1;
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at];
    // An element that is new has most likely been drawn in place of the next old one.
    if (earlier[++from]?.[0] !== node[0]) {
      places ??= new Map(earlier.map((old, place) => [old[0], place]));
      from = places.get(node[0]) ?? from;
    }
    const old = earlier[from];
    if (!old || !isMoved(node, old)) {
      pieces.push(node);
      run = null;
    } else if (run && continues(run, node, old, from, at)) run[1]++;
    else {
      const shifts = node[7]?.map((number, side) => number - old[7][side]) ?? [0, 0, 0, 0];
      pieces.push((run = [from, 1, node[0] - old[0], node[1] - old[1], ...shifts]));
    }
  }
  return pieces;
}

function briefGlance(whole) {
  if (!sent) return whole;
  const { lines } = whole, earlier = sent.lines, most = Math.min(lines.length, earlier.length);
  let head = 0, tail = 0;
  while (head < most && lines[head] === earlier[head]) head++;
  while (head + tail < most && lines[lines.length - 1 - tail] === earlier[earlier.length - 1 - tail]) tail++;
  return { ...whole, lines: lines.slice(head, lines.length - tail), same_lines: [head, tail] };
}

// After the `last` one, the next state is sent whole, as Python may have let go of this page by then.
function briefState(shot, seen, { last = false } = {}) {
  const brief = {
    snapshot: sent ? { ...shot, nodes: undefined, pieces: piecesOf(shot.nodes, sent.nodes) } : shot,
    glance: briefGlance(seen),
  };
  sent = last ? null : { nodes: shot.nodes, lines: seen.lines };
  return brief;
}
