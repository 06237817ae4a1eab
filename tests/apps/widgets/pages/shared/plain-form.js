import { saveOrder } from "./api.js";

/** An order form with no framework: a reference, then `fields`, and a message under the button. */
export function plainForm({ fields, read, clear }) {
  document.getElementById("root").innerHTML = `
    <form>
      <div class="field">
        <label for="reference">Reference</label><input id="reference" name="reference" required>
      </div>
      ${fields}
      <button>Save order</button>
      <p id="message" role="status"></p>
    </form>`;
  const form = document.querySelector("form");
  const message = document.getElementById("message");

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { id, error } = await saveOrder({ reference: form.reference.value, ...read() });
    message.className = error ? "error" : "success";
    message.textContent = error ?? `Order #${id} was saved.`;
    if (!error) {
      form.reset();
      clear();
    }
  });
  return form;
}
