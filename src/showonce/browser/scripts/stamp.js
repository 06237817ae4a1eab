// Tells whether a snapshot that Python has kept still shows the page, which is far cheaper than taking another.

let stamps = 0;
let stampWatcher = null;

function spoilStamp() {
  stampWatcher?.disconnect();
  stampWatcher = null;
}

// These change values or what is drawn without a change to the DOM.
for (const type of ["input", "change", "hashchange", "popstate", "resize", "transitionend", "animationend"]) {
  hear(type, spoilStamp, true);
}

showonce.stamp = async () => {
  await loaded();
  if (!stampWatcher) {
    stampWatcher = observe(spoilStamp);
    stamps += 1;
  }
  return `${DOCUMENT} ${stamps} ${location.href}`;
};
