// Elements on the move. What the browser animates is taken to its end, and what a script animates is waited for.

const LONGEST_ANIMATION_MS = 1000;
const FRAME_MS = 50;
const MOTION = /transform|translate|scale|top|left|right|bottom|inset|height|width|margin/i;

const placeOf = (el) => JSON.stringify(el.getBoundingClientRect());
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// The page hears of an animation's end at the next frame, and may pay no heed to a click before that.
const unheard = new Map();
const fadedAt = new WeakMap();

// A longer animation may be a clock, such as the one that takes a message away.
function hasten(root = document) {
  let any = false;
  for (const animation of root.getAnimations()) {
    const { effect } = animation;
    const isBrief = effect.getComputedTiming().endTime <= LONGEST_ANIMATION_MS;
    if (!isBrief || animation.playState !== "running" || !(animation.playbackRate >= 1)) continue;
    animation.finish();
    any = true;
    if (!effect.target) continue;
    const keyframes = effect.getKeyframes();
    if (Number(keyframes.at(-1)?.opacity) === 0 && !effect.pseudoElement) fadedAt.set(effect.target, performance.now());
    if (!keyframes.some((frame) => MOTION.test(Object.keys(frame)))) continue;
    const frame = Promise.race([new Promise(requestAnimationFrame), pause(FRAME_MS)]);
    unheard.set(effect, frame.then(() => unheard.delete(effect)));
  }
  return any;
}

// A menu may begin to unfold some frames after the click. Later animations are the page's own, and may never end.
const AFTERMATH_MS = 250;
let actedAt = -Infinity;
const hastenAftermath = () => performance.now() - actedAt < AFTERMATH_MS && hasten();

function acted() {
  actedAt = performance.now();
  hasten();
}

// A script places a menu by setting its style once or twice, and animates by setting it frame after frame.
const FRAMES_OF_AN_ANIMATION = 3;
const SHORTEST_FRAME_MS = 6;
const restyles = new WeakMap();
let animated = -Infinity;

function noteRestyling(el) {
  const last = restyles.get(el), at = performance.now();
  const motion = el.getAttribute("style")?.split(";").filter((part) => MOTION.test(part)).join();
  if (motion === last?.motion || at - last?.at < SHORTEST_FRAME_MS) return;
  const frames = at - last?.at < FRAME_MS ? last.frames + 1 : 1;
  restyles.set(el, { motion, at, frames });
  if (frames >= FRAMES_OF_AN_ANIMATION) animated = at;
}

async function stillness(el) {
  new Set([document, el.getRootNode()]).forEach((root) => hasten(root));
  for (const [effect, frame] of unheard) if (holds(effect.target, el)) await frame;
  const deadline = performance.now() + LONGEST_ANIMATION_MS;
  let place = null;
  while (performance.now() - animated < FRAME_MS && performance.now() < deadline && place !== (place = placeOf(el))) {
    await pause(FRAME_MS - 10);
  }
}
