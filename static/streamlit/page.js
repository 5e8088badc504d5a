// Streamlit's own traffic can fall silent too: its connection, its navigation and its dialogs.
import { watchSilence } from "../transport/warning.js";

let nextLook;
const app = document.querySelector("[data-testid=stApp]");
new MutationObserver(() => {
  const { testConnectionState, testScriptState } = app.dataset;
  watchSilence("streamlit", testConnectionState !== "CONNECTED" || testScriptState === "rerunRequested");
  if (testConnectionState !== "CONNECTED") closeConnectionError();
}).observe(app, { attributeFilter: ["data-test-connection-state", "data-test-script-state"] });

/** Streamlit's own dialog about it would block the keys and clicks that should wait for the server. */
function closeConnectionError() {
  const dialog = [...document.querySelectorAll("[role=dialog]")].find((open) => open.innerText.startsWith("Connection error"));
  dialog?.querySelector("button[aria-label=Close]")?.click();
  clearTimeout(nextLook);
  if (app.dataset.testConnectionState !== "CONNECTED") nextLook = setTimeout(closeConnectionError, 100);
}

// Streamlit does not show that a dialog waits for an answer, so ask the server whether it is there.
addEventListener("click", async ({ target }) => {
  if (!target.closest("[role=dialog]")) return;
  watchSilence("dialog", true);
  await fetch(new URL("_stcore/health", document.baseURI)).catch(() => {});
  watchSilence("dialog", false);
}, true);

// The expander opens below the fold.
addEventListener("click", ({ target }) => {
  const explanation = target.closest(".st-key-explanation summary")?.parentElement;
  if (explanation) setTimeout(() => explanation.scrollIntoView({ behavior: "smooth", block: "nearest" }), 600);
});
