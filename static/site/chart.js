// The frame's chart, drawn by plotly.js in the look that Streamlit gives the app's.
import { plotly, sentence } from "./libraries.js";

const cell = document.querySelector(".chart-cell");
const plot = cell.firstElementChild;
let wanted, drawn, request;

export function showChart(chart) {
  wanted = chart;
  if (cell.hidden !== !chart) cell.hidden = !chart;
  if (chart) request ??= requestAnimationFrame(draw);
  else if (drawn) {
    window.Plotly.purge(plot); // or it would flash before the next one
    drawn = undefined;
  }
}

async function draw() {
  try {
    const [Plotly] = await Promise.all([plotly(), document.fonts.ready]);
    const [width, height] = [plot.clientWidth, plot.clientHeight];
    const state = JSON.stringify([wanted, width, height, document.documentElement.dataset.theme]);
    if (!wanted || state === drawn || !width || !height) return;
    drawn = state;
    const { data, layout } = structuredClone(wanted.figure); // Plotly writes into what it is given
    plot.ariaLabel = wanted.alt;
    Plotly.react(plot, data, { ...layout, width, height, template: template() }, { staticPlot: true });
  } catch ({ message }) {
    plot.replaceChildren(sentence(message));
  } finally {
    request = undefined;
  }
}

function template() {
  const style = getComputedStyle(plot);
  const [color, gridcolor] = ["--chart-text", "--chart-grid"].map((name) => style.getPropertyValue(name));
  const axis = { gridcolor, zerolinecolor: gridcolor, linecolor: gridcolor, tickcolor: gridcolor, automargin: true };
  return {
    layout: {
      font: { family: style.fontFamily, color },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      legend: { font: { color: style.color }, bgcolor: "transparent", valign: "top" },
      xaxis: { ...axis, showgrid: false, zeroline: false, title: { standoff: 12 } },
      yaxis: { ...axis, ticklabelposition: "outside", title: { standoff: 16 } },
    },
  };
}

new ResizeObserver(() => showChart(wanted)).observe(plot);
