import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/components/alert/alert.js";
import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/icon/icon.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/radio-group/radio-group.js";
import "@shoelace-style/shoelace/dist/components/radio/radio.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import "@shoelace-style/shoelace/dist/components/switch/switch.js";
import "@shoelace-style/shoelace/dist/components/textarea/textarea.js";
import { setBasePath } from "@shoelace-style/shoelace/dist/utilities/base-path.js";
import { options, saveOrder } from "./shared/api.js";

setBasePath("/static/shoelace");

// Shoelace allows no spaces in an option's value.
const choices = (tag, names) =>
  names.map((name) => `<${tag} value="${name.replaceAll(" ", "_")}">${name}</${tag}>`).join("");
const nameOf = (value) => value?.replaceAll("_", " ");

document.getElementById("root").innerHTML = `
  <form style="display: grid; gap: 16px">
    <sl-input name="reference" label="Reference" required></sl-input>
    <sl-input name="quantity" label="Quantity" type="number" min="1"></sl-input>
    <sl-select name="shipping" label="Shipping">${choices("sl-option", options.shipping)}</sl-select>
    <sl-select name="tags" label="Tags" multiple clearable>${choices("sl-option", options.tags)}</sl-select>
    <sl-radio-group name="payment" label="Payment" value="Card">
      ${choices("sl-radio", options.payments)}
    </sl-radio-group>
    <sl-textarea name="notes" label="Notes" rows="2"></sl-textarea>
    <div><sl-switch name="wrap">Gift wrap</sl-switch></div>
    <div><sl-checkbox name="invoice">Send invoice</sl-checkbox></div>
    <sl-button type="submit" variant="primary">Save order</sl-button>
  </form>`;

function toast(variant, icon, text) {
  const alert = Object.assign(document.createElement("sl-alert"), { variant, closable: true, duration: 3000 });
  alert.innerHTML = `<sl-icon slot="icon" name="${icon}"></sl-icon>`;
  alert.append(text);
  document.body.append(alert);
  alert.toast();
}

const form = document.querySelector("form");
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const data = new FormData(form);
  const { error } = await saveOrder({
    reference: data.get("reference"),
    quantity: data.get("quantity"),
    shipping: nameOf(data.get("shipping")) ?? null,
    tags: data.getAll("tags").filter(Boolean),
    payment: nameOf(data.get("payment")),
    notes: data.get("notes"),
    gift_wrap: data.has("wrap"),
    send_invoice: data.has("invoice"),
  });
  if (error) {
    toast("danger", "exclamation-octagon", error);
  } else {
    toast("success", "check2-circle", "Order saved");
    form.reset();
  }
});
