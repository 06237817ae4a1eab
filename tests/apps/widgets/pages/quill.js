import Quill from "quill";
import "quill/dist/quill.snow.css";
import { plainForm } from "./shared/plain-form.js";

const form = plainForm({
  fields: `
    <div class="field">
      <label>Notes</label>
      <div id="editor" style="height: 160px"></div>
      <input type="hidden" name="notes">
    </div>`,
  read: () => ({ notes: form.notes.value }),
  clear: () => {
    editor.setText("", "silent");
    form.notes.value = "";
  },
});

const editor = new Quill("#editor", { theme: "snow", placeholder: "Anything the driver should know" });

// A submit within this delay of the last key saves the text as it was before.
let timer;
editor.on("text-change", () => {
  clearTimeout(timer);
  timer = setTimeout(() => (form.notes.value = editor.root.innerHTML), 300);
});
