// The component's entry point. component.py fills in the list of scripts.
const address = (name) => new URL(`app/static/${name}`, document.baseURI).href;

export default function (component) {
  // Fetching first refreshes the browser's cache, which would otherwise outlive an upgrade.
  window.classifierLab ??= Promise.all(
    SCRIPTS.map((name) => fetch(address(name), { cache: "no-cache" }).then((response) => response.text())),
  ).then(() => import(address("streamlit/page.js"))).then(() => import(address("streamlit/drag_lane.js")));
  window.classifierLab.then((stage) => stage.update(component));
}
