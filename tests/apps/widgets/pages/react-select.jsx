import { useId, useState } from "react";
import { createRoot } from "react-dom/client";
import Select from "react-select";
import AsyncSelect from "react-select/async";
import { options, searchCustomers } from "./shared/api.js";
import { OrderForm } from "./shared/OrderForm.jsx";

const BLANK = { customer: null, country: null, tags: [] };
const choices = (names) => names.map((name) => ({ value: name, label: name }));

function Field({ label, as: Control = Select, ...props }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <Control inputId={id} {...props} />
    </div>
  );
}

function App() {
  const [values, setValues] = useState(BLANK);
  const [saved, setSaved] = useState(0);
  const set = (change) => setValues((old) => ({ ...old, ...change }));

  function startAgain() {
    setValues(BLANK);
    setSaved(saved + 1);
  }

  return (
    <OrderForm values={values} onSaved={startAgain}>
      {/* The key clears the selects by remounting them, which gives them new ids. */}
      <div key={saved}>
        <Field
          label="Customer"
          as={AsyncSelect}
          defaultOptions
          loadOptions={(text) => searchCustomers(text).then(choices)}
          onChange={(choice) => set({ customer: choice.value })}
        />
        <Field
          label="Country"
          isClearable
          options={choices(options.countries)}
          onChange={(choice) => set({ country: choice?.value ?? null })}
        />
        <Field
          label="Tags"
          isMulti
          options={choices(options.tags)}
          onChange={(chosen) => set({ tags: chosen.map((choice) => choice.value) })}
        />
      </div>
    </OrderForm>
  );
}

createRoot(document.getElementById("root")).render(<App />);
