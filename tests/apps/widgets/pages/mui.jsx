import {
  Alert, Autocomplete, Button, Checkbox, Dialog, DialogActions, DialogContent, DialogTitle, FormControl,
  FormControlLabel, FormLabel, InputLabel, List, ListItem, ListItemButton, ListItemText, MenuItem, Radio,
  RadioGroup, Select, Slider, Snackbar, Stack, Switch, TextField, Typography,
} from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import { useEffect, useId, useState } from "react";
import { createRoot } from "react-dom/client";
import { options, saveOrder, searchCustomers } from "./shared/api.js";

const BLANK = {
  reference: "",
  customer: null,
  country: null,
  product: null,
  shipping: "",
  tags: [],
  delivery_date: null,
  discount: 0,
  payment: "Card",
  gift_wrap: false,
  send_invoice: false,
};

function CustomerField({ value, onChange }) {
  const [text, setText] = useState("");
  const [found, setFound] = useState([]);
  const [loading, setLoading] = useState(false);

  useEffect(() => {
    let current = true;
    setLoading(true);
    const timer = setTimeout(async () => {
      const names = await searchCustomers(text);
      if (!current) return;
      setFound(names);
      setLoading(false);
    }, 200);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [text]);

  return (
    <Autocomplete
      options={found}
      loading={loading}
      filterOptions={(names) => names}
      value={value}
      onChange={(_, name) => onChange(name)}
      onInputChange={(_, typed) => setText(typed)}
      renderInput={(params) => <TextField {...params} label="Customer" />}
    />
  );
}

function ProductChooser({ value, onChange }) {
  const [open, setOpen] = useState(false);
  const [search, setSearch] = useState("");
  const found = options.products.filter((name) => name.toLowerCase().includes(search.toLowerCase()));

  function choose(name) {
    onChange(name);
    setOpen(false);
  }

  return (
    <Stack direction="row" spacing={2}>
      <TextField label="Product" value={value ?? ""} slotProps={{ input: { readOnly: true } }} sx={{ flex: 1 }} />
      <Button
        onClick={() => {
          setSearch("");
          setOpen(true);
        }}
      >
        Choose product
      </Button>
      <Dialog open={open} onClose={() => setOpen(false)} fullWidth>
        <DialogTitle>Choose a product</DialogTitle>
        <DialogContent>
          <TextField
            label="Search"
            autoFocus
            fullWidth
            margin="dense"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <List sx={{ height: 300, overflow: "auto" }}>
            {found.slice(0, 20).map((name) => (
              <ListItem key={name} disablePadding>
                <ListItemButton onClick={() => choose(name)}>
                  <ListItemText primary={name} />
                </ListItemButton>
              </ListItem>
            ))}
          </List>
        </DialogContent>
        <DialogActions>
          <Button onClick={() => setOpen(false)}>Cancel</Button>
        </DialogActions>
      </Dialog>
    </Stack>
  );
}

function Fields({ order, set }) {
  const id = useId();
  return (
    <>
      <TextField label="Reference" required value={order.reference} onChange={(event) => set({ reference: event.target.value })} />
      <CustomerField value={order.customer} onChange={(customer) => set({ customer })} />
      <Autocomplete
        options={options.countries}
        value={order.country}
        onChange={(_, country) => set({ country })}
        renderInput={(params) => <TextField {...params} label="Country" />}
      />
      <ProductChooser value={order.product} onChange={(product) => set({ product })} />
      <FormControl>
        <InputLabel id={`${id}-shipping`}>Shipping</InputLabel>
        <Select
          labelId={`${id}-shipping`}
          label="Shipping"
          value={order.shipping}
          onChange={(event) => set({ shipping: event.target.value })}
        >
          {options.shipping.map((name) => <MenuItem key={name} value={name}>{name}</MenuItem>)}
        </Select>
      </FormControl>
      <Autocomplete
        multiple
        options={options.tags}
        value={order.tags}
        onChange={(_, tags) => set({ tags })}
        renderInput={(params) => <TextField {...params} label="Tags" />}
      />
      <DatePicker label="Delivery date" value={order.delivery_date} onChange={(day) => set({ delivery_date: day })} />
      <div>
        <Typography id={`${id}-discount`}>Discount</Typography>
        <Slider
          aria-labelledby={`${id}-discount`}
          max={50}
          step={5}
          marks
          valueLabelDisplay="auto"
          value={order.discount}
          onChange={(_, discount) => set({ discount })}
        />
      </div>
      <FormControl>
        <FormLabel id={`${id}-payment`}>Payment</FormLabel>
        <RadioGroup row aria-labelledby={`${id}-payment`} value={order.payment} onChange={(_, payment) => set({ payment })}>
          {options.payments.map((name) => <FormControlLabel key={name} value={name} label={name} control={<Radio />} />)}
        </RadioGroup>
      </FormControl>
      <Stack direction="row">
        <FormControlLabel
          label="Gift wrap"
          control={<Switch checked={order.gift_wrap} onChange={(_, on) => set({ gift_wrap: on })} />}
        />
        <FormControlLabel
          label="Send invoice"
          control={<Checkbox checked={order.send_invoice} onChange={(_, on) => set({ send_invoice: on })} />}
        />
      </Stack>
    </>
  );
}

function App() {
  const [order, setOrder] = useState(BLANK);
  const [saved, setSaved] = useState(0);
  const [notice, setNotice] = useState({ open: false });

  async function submit(event) {
    event.preventDefault();
    const day = order.delivery_date;
    const { error } = await saveOrder({ ...order, delivery_date: day?.isValid() ? day.format("YYYY-MM-DD") : null });
    setNotice({ open: true, error });
    if (!error) {
      setOrder(BLANK);
      setSaved(saved + 1);
    }
  }

  function closeNotice(_, reason) {
    if (reason !== "clickaway") setNotice({ ...notice, open: false });
  }

  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <Stack component="form" spacing={2} onSubmit={submit}>
        {/* The key remounts the fields after each order, which gives them all new ids. */}
        <Fields key={saved} order={order} set={(change) => setOrder((old) => ({ ...old, ...change }))} />
        <Button type="submit" variant="contained">Save order</Button>
      </Stack>
      <Snackbar open={notice.open} autoHideDuration={6000} onClose={closeNotice}>
        <Alert severity={notice.error ? "error" : "success"} variant="filled" onClose={closeNotice}>
          {notice.error ?? "Order saved"}
        </Alert>
      </Snackbar>
    </LocalizationProvider>
  );
}

createRoot(document.getElementById("root")).render(<App />);
