import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { List } from "react-window";
import { OrderForm } from "./shared/OrderForm.jsx";

function StockRow({ ariaAttributes, index, style, stock, chosen, onChoose }) {
  const { sku, name, price } = stock[index];
  const look = { display: "flex", alignItems: "center", gap: 16, cursor: "pointer" };
  return (
    <div {...ariaAttributes} style={{ ...style, ...look, background: sku === chosen ? "#dbe9ff" : "" }} onClick={() => onChoose(sku)}>
      <span className="sku">{sku}</span>
      <span className="name" style={{ flex: 1 }}>{name}</span>
      <span className="price">{price}</span>
    </div>
  );
}

function App() {
  const [stock, setStock] = useState([]);
  const [item, setItem] = useState(null);

  useEffect(() => {
    fetch("/api/stock").then((response) => response.json()).then(setStock);
  }, []);

  return (
    <OrderForm values={{ item }} onSaved={() => setItem(null)}>
      <p>{stock.length ? `${stock.length.toLocaleString("en")} items in stock` : "Loading…"}</p>
      <List
        rowComponent={StockRow}
        rowCount={stock.length}
        rowHeight={36}
        rowProps={{ stock, chosen: item, onChoose: setItem }}
        style={{ height: 360, border: "1px solid #ccc" }}
      />
      <p>Item: <strong>{item ?? "none chosen"}</strong></p>
    </OrderForm>
  );
}

createRoot(document.getElementById("root")).render(<App />);
