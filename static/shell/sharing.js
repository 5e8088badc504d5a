// The buttons of ui/widgets/sharing.py.
export function copy(button) {
  getSelection().selectAllChildren(button.previousElementSibling);
  if (!document.execCommand("copy")) return; // navigator.clipboard is missing on a classroom's plain HTTP
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

export function enlarge(button) {
  const sheet = Object.assign(document.createElement("dialog"), { className: "enlarged", ariaLabel: "QR code" });
  sheet.append(button.querySelector("img").cloneNode());
  sheet.onclick = sheet.onclose = () => sheet.remove();
  sheet.onkeydown = (event) => event.stopPropagation(); // Escape closes this, and not Share as well
  button.after(sheet);
  sheet.showModal();
}
