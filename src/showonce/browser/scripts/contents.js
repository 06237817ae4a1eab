// All that a form holds, to tell whether it is as a new one would be.

const STATEFUL = 'input,select,textarea,[contenteditable="true"],[aria-checked],[aria-pressed],[aria-valuenow]';

showonce.contents = async () => {
  await loaded();
  const fields = queryAll(STATEFUL, openRoots()).map((el) => [
    el.type === "hidden",
    el.getAttribute("name") ?? "",
    JSON.stringify([el.localName, isSecret(el) ? el.value.length : valueOf(el), checkedOf(el), isDrawn(el), isDisabled(el)]),
  ]);
  return { fields, lines: glance().lines };
};
