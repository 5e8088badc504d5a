// Streamlit's own traffic can fall silent too: its connection, its navigation and its dialogs.
import { watchSilence } from "./warning.js";

const app = document.querySelector("[data-testid=stApp]");
new MutationObserver(() => {
  const { testConnectionState, testScriptState } = app.dataset;
  watchSilence("streamlit", testConnectionState !== "CONNECTED" || testScriptState === "rerunRequested");
}).observe(app, { attributeFilter: ["data-test-connection-state", "data-test-script-state"] });
