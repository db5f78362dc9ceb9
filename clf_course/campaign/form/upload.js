// A message over the server's limit closes the kernel's connection, so the size is checked before sending.
function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: model.get("accept"), hidden: true });
  const button = Object.assign(document.createElement("button"), { textContent: "파일 올리기" });
  button.className = "jupyter-widgets jupyter-button widget-button mod-primary";
  button.onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const { name, size } = file;
    model.send({ event: "chosen", name, size });
    button.disabled = true;
    try {
      if (size <= model.get("limit")) model.send({ event: "read", name }, undefined, [await file.arrayBuffer()]);
    } catch {
      model.send({ event: "unreadable", name });
    } finally {
      button.disabled = false;
      input.value = ""; // so that the same file, once mended, can be chosen again
    }
  };
  el.append(button, input);
}

export default { render };
