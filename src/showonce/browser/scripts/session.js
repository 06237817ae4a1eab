// Gives a tab the session storage of another, once: what the page stores or removes later stands.
(sessions, stamp) => {
  const kept = sessions[location.origin];
  const mark = `showonce.${stamp}`;
  if (!kept || sessionStorage.getItem(mark)) return;
  for (const [key, value] of Object.entries(kept)) if (!key.startsWith("showonce.")) sessionStorage.setItem(key, value);
  sessionStorage.setItem(mark, "1");
}
