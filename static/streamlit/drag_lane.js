// The browser's end of ui/hosts/streamlit/drag_lane.py. Its frames pass React by, which would redo the whole page for each.
import { update as showFrame } from "../shell/stage.js";
import { offerLane } from "../transport/channel.js";

let component; // as Streamlit last gave it
let last; // the lane's latest frame

export function update(given) {
  component = given;
  showFrame(given);
}

/** Streamlit's own, from the React component that holds the connection. */
function findClient() {
  const app = document.querySelector("[data-testid=stApp]");
  let node = app[Object.keys(app).find((key) => key.startsWith("__reactFiber"))];
  while (!node.stateNode?.backendOperationClient) node = node.return;
  return node.stateNode.backendOperationClient;
}

/** See ui/hosts/streamlit/changes.py. */
function changed(old, changes) {
  if (Array.isArray(changes)) return changes[0];
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, inner] of Object.entries(changes)) copy[key] = changed(old[key], inner);
  return copy;
}

// When an answer is lost, or one that it builds on, the channel soon sends the message again by the usual way.
offerLane(async (message) => {
  const { url: answer } = await findClient().requestDeferredFile(JSON.stringify(message)).catch(() => ({}));
  if (!answer) return;
  const { since, changes } = JSON.parse(answer);
  if (since !== null && since !== last?.answers) return;
  last = changed(last, changes);
  showFrame({ ...component, data: last });
});
