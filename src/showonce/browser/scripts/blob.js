// Reads a blob that the page made, as a data address.
async (url) => {
  const reader = new FileReader();
  reader.readAsDataURL(await (await fetch(url)).blob());
  await new Promise((resolve) => (reader.onloadend = resolve));
  return reader.result;
}
