import "./page.css";

export const options = JSON.parse(document.getElementById("options").textContent);

export async function searchCustomers(text) {
  const response = await fetch(`/api/customers?q=${encodeURIComponent(text)}`);
  return response.json();
}

/** Resolves to the server's answer: `{id}`, or `{error}` when it rejects the order. */
export async function saveOrder(order) {
  const response = await fetch(`/api/orders${location.pathname}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(order),
  });
  return response.json();
}
