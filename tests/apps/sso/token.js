// The single-page variant. Its token is in sessionStorage, which saving a browser's cookies leaves out.
const provider = document.querySelector("script[data-provider]").dataset.provider;
const form = document.querySelector("form");
const notice = document.querySelector("[role=status]");

function signIn() {
  const state = crypto.randomUUID();
  sessionStorage.removeItem("token");
  sessionStorage.setItem("state", state);
  const query = new URLSearchParams({ redirect_uri: `${location.origin}/token/`, state });
  location.assign(`${provider}/authorize?${query}`);
}

/** Never resolves when the token is refused, because the page is leaving for the provider. */
async function call(path, body) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${sessionStorage.getItem("token")}` },
    body: JSON.stringify(body),
  });
  return response.status === 401 ? new Promise(signIn) : response.json();
}

const answer = new URLSearchParams(location.search);
if (answer.has("code") && answer.get("state") === sessionStorage.getItem("state")) {
  history.replaceState(null, "", "/token/");
  const { token } = await call("/api/token", { code: answer.get("code") });
  sessionStorage.setItem("token", token);
}
await call("/api/me");
document.querySelector("main").hidden = false;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  notice.textContent = "";
  const expense = Object.fromEntries(new FormData(form));
  const { error } = await call("/api/expenses", expense);
  notice.textContent = error ?? `Expense ${expense.reference} was saved.`;
  if (!error) form.reset();
});
