// Updates HTML in place, so that a control keeps its focus and a slider stays under the pointer.
const shown = new WeakMap();

/** isHeld(field) says that the visitor's value is newer than the server's. */
export function morph(element, html, isHeld) {
  if (shown.get(element) !== html) {
    shown.set(element, html);
    const template = document.createElement("template");
    template.innerHTML = html;
    patchChildren(element, template.content);
  }
  for (const field of element.querySelectorAll("input, select")) if (!isHeld(field)) showServerValue(field);
}

export function showServerValue(field) {
  if (field.type === "checkbox") field.checked = field.defaultChecked;
  else field.value = field.options ? field.querySelector("[selected]").value : field.defaultValue;
}

function patchChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  while (old.childNodes.length > wanted.length) old.lastChild.remove();
  wanted.forEach((node, position) => {
    const existing = old.childNodes[position];
    if (!existing) old.append(node);
    else if (identity(existing) !== identity(node)) existing.replaceWith(node);
    else if (!existing.isEqualNode(node)) patch(existing, node);
  });
}

const identity = (node) => `${node.nodeName} ${node.dataset?.name} ${node.type}`;

function patch(old, fresh) {
  if (!old.attributes) return void (old.data = fresh.data);
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, fresh);
}
