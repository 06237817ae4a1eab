// Tells whether a click on a link was left to the browser. `engine/links.py` says what for.

// All that a script can hand on to the next page without asking the server.
const handedOn = () => JSON.stringify([document.cookie, window.name, { ...localStorage }, { ...sessionStorage }]);

showonce.nextClickIsPlain = (href) => {
  const before = handedOn();
  return new Promise((resolve) => {
    addEventListener("click", async (event) => {
      const onLink = event.composedPath().some((node) => node.getAttribute?.("href") === href);
      // The page's handlers have run by either, and a fast site replaces the page before the next task.
      await Promise.race([nextTask(), new Promise((go) => navigation.addEventListener("navigate", go, { once: true }))]);
      resolve(onLink && !event.defaultPrevented && handedOn() === before);
    }, { capture: true, once: true });
  });
};
