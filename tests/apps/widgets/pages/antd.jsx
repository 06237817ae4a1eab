import { Button, DatePicker, Form, Input, InputNumber, message, Select, Slider, Switch } from "antd";
import { createRoot } from "react-dom/client";
import { options, saveOrder } from "./shared/api.js";

const choices = (names) => names.map((name) => ({ value: name, label: name }));

function App() {
  const [form] = Form.useForm();
  const [toast, toastHolder] = message.useMessage();

  async function submit(values) {
    const { error } = await saveOrder({
      reference: values.reference,
      product: values.product ?? null,
      loading_bay: values.bay ?? null,
      tags: values.tags ?? [],
      order_date: values.ordered?.format("YYYY-MM-DD") ?? null,
      delivery_date: values.delivery?.format("YYYY-MM-DD") ?? null,
      quantity: values.quantity,
      discount: values.discount,
      gift_wrap: values.wrap,
    });
    if (error) {
      toast.error(error);
    } else {
      toast.success("Order saved");
      form.resetFields();
    }
  }

  return (
    <Form
      form={form}
      name="order"
      labelCol={{ span: 6 }}
      initialValues={{ quantity: 1, discount: 0, wrap: false }}
      onFinish={submit}
    >
      {toastHolder}
      <Form.Item label="Reference" name="reference" rules={[{ required: true, message: "Please enter a reference" }]}>
        <Input />
      </Form.Item>
      <Form.Item label="Product" name="product">
        <Select showSearch placeholder="Search for a product" options={choices(options.products)} />
      </Form.Item>
      <Form.Item label="Loading bay" name="bay">
        <Select placeholder="Select a bay" options={choices(options.bays)} />
      </Form.Item>
      <Form.Item label="Tags" name="tags">
        <Select mode="multiple" allowClear placeholder="Select tags" options={choices(options.tags)} />
      </Form.Item>
      <Form.Item label="Order date" name="ordered">
        <DatePicker />
      </Form.Item>
      <Form.Item label="Delivery date" name="delivery">
        <DatePicker inputReadOnly />
      </Form.Item>
      <Form.Item label="Quantity" name="quantity">
        <InputNumber min={1} max={10} />
      </Form.Item>
      <Form.Item label="Discount" name="discount">
        <Slider max={50} step={5} />
      </Form.Item>
      <Form.Item label="Gift wrap" name="wrap" valuePropName="checked">
        <Switch />
      </Form.Item>
      <Form.Item label={null}>
        <Button type="primary" htmlType="submit">Save order</Button>
      </Form.Item>
    </Form>
  );
}

createRoot(document.getElementById("root")).render(<App />);
