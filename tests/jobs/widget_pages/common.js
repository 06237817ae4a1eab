// What every small page shares. A page keeps the values of its widgets in `state`.
const $ = (css) => document.querySelector(css);
const state = {};
const COUNTRIES = ["Austria", "Guinea-Bissau", "Guinea", "Nigeria", "Niger", "Spain"];
const COLOURS = ["red", "blue", "dark blue", "green"];

function make(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

async function search(text) {
  return (await fetch(`/search?q=${encodeURIComponent(text)}`)).json();
}

addEventListener("submit", async (event) => {
  event.preventDefault();
  const data = new FormData(event.target);
  const fields = Object.fromEntries([...data.keys()].map((name) => [name, data.getAll(name).join(", ")]));
  const reply = await fetch("/save", { method: "POST", body: JSON.stringify({ ...fields, ...state }) });
  if (reply.ok) document.body.innerHTML = `<p role="status">Saved ${fields.Ref}</p>`;
  else $("#problem").textContent = await reply.text();
});
