// The site's page: it carries messages to Python and frames to the stage, and moves between lessons.
import { call } from "./python.js";
import { update } from "../shell/stage.js";
import { showChart } from "./chart.js";
import { isDialogOpen, listenToDialogs, openDialog } from "./dialogs.js";
import { showExplanation } from "./explanation.js";

const grid = document.querySelector(".stage-grid");
const links = [...document.querySelectorAll(".navigation a")];
const credit = document.querySelector(".credit");
const linkTo = (page) => links.find((link) => link.dataset.page === page);
const pageInAddress = () => (linkTo(new URLSearchParams(location.search).get("page")) ?? links[0]).dataset.page;
let page = pageInAddress();
let exchanges = Promise.resolve();

/** One at a time, since each must know the page that the one before it led to. No message only asks for a frame. */
function exchange(message = null, wanted = null) {
  exchanges = exchanges.then(async () => show(await call("respond", message, wanted ?? page))).catch(reportError);
}

function show(frame) {
  const starting = document.getElementById("starting");
  page = frame.page;
  if (frame.dialog) openDialog(frame.dialog);
  if (isDialogOpen()) frame.poll = null; // stand still behind it, so that a link shows what the screen does
  if (!update({ data: frame, parentElement: grid, setStateValue: (_, message) => exchange(message) })) return;
  showPlace(starting.hidden);
  showChart(frame.chart);
  showExplanation(frame.explanation);
  credit.hidden = frame.values.images !== "cifar";
  starting.hidden = starting.role !== "alert";
}

function showPlace(asNewStep) {
  const current = linkTo(page);
  if (page !== pageInAddress()) {
    const address = new URL(location);
    current === links[0] ? address.searchParams.delete("page") : address.searchParams.set("page", page);
    history[asNewStep ? "pushState" : "replaceState"](null, "", address);
  }
  if (current.ariaCurrent) return;
  for (const link of links) link.ariaCurrent = link === current ? "page" : null;
  document.title = current === links[0] ? current.text : `${current.text} · ${links[0].text}`;
}

function goTo(wanted) {
  const stage = grid.querySelector(".stage");
  if (stage) stage.dataset.busy = true;
  exchange(null, wanted);
}

for (const link of links) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(link.dataset.page);
  });
}
addEventListener("popstate", () => pageInAddress() !== page && goTo(pageInAddress()));

document.getElementById("theme").addEventListener("click", () => {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  goTo();
  try {
    localStorage.setItem("classifier-lab-theme", dataset.theme);
  } catch {} // then it lasts until a reload
});
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
  chooseTheme();
  goTo();
});

listenToDialogs(goTo);
exchange();
