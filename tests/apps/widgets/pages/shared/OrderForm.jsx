import { useState } from "react";
import { saveOrder } from "./api.js";

/** An unstyled React order form: a reference, then `children`, and a message under the button. */
export function OrderForm({ values, onSaved, children }) {
  const [reference, setReference] = useState("");
  const [outcome, setOutcome] = useState(null);

  async function submit(event) {
    event.preventDefault();
    setOutcome(null);
    const { error } = await saveOrder({ reference, ...values });
    setOutcome({ error, reference });
    if (!error) {
      setReference("");
      onSaved();
    }
  }

  return (
    <form onSubmit={submit}>
      <div className="field">
        <label htmlFor="reference">Reference</label>
        <input id="reference" required value={reference} onChange={(event) => setReference(event.target.value)} />
      </div>
      {children}
      <button>Save order</button>
      {outcome && (
        <p className={outcome.error ? "error" : "success"}>
          {outcome.error ?? `Order ${outcome.reference} was saved.`}
        </p>
      )}
    </form>
  );
}
