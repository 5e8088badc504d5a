// Streamlit's own traffic can fall silent too: its connection, its navigation and its dialogs.
import { watchSilence } from "../transport/warning.js";

const app = document.querySelector("[data-testid=stApp]");
new MutationObserver(() => {
  const { testConnectionState, testScriptState } = app.dataset;
  watchSilence("streamlit", testConnectionState !== "CONNECTED" || testScriptState === "rerunRequested");
}).observe(app, { attributeFilter: ["data-test-connection-state", "data-test-script-state"] });

// The expander opens below the fold.
addEventListener("click", ({ target }) => {
  const explanation = target.closest(".st-key-explanation summary")?.parentElement;
  if (explanation) setTimeout(() => explanation.scrollIntoView({ behavior: "smooth", block: "nearest" }), 600);
});
