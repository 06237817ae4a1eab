import IMask from "imask";
import { plainForm } from "./shared/plain-form.js";

const form = plainForm({
  fields: `
    <div class="field"><label for="phone">Phone</label><input id="phone" type="tel"></div>
    <div class="field"><label for="amount">Amount</label><input id="amount" inputmode="decimal"></div>`,
  read: () => ({ phone: phone.unmaskedValue && phone.value, amount: amount.unmaskedValue && amount.typedValue.toFixed(2) }),
  clear: () => {
    phone.value = "";
    amount.value = "";
  },
});

const phone = IMask(form.phone, { mask: "(000) 000-0000", lazy: false });
const amount = IMask(form.amount, {
  mask: Number,
  scale: 2,
  radix: ".",
  mapToRadix: [],
  thousandsSeparator: ",",
  padFractionalZeros: true,
});
