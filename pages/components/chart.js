// Under a chart: its note, and a button that saves it for a slide. It also reports clicks on the chart's points.
const MOST_LINES = 22;

function forSlide(plot, slide) {
  const layout = { ...structuredClone(plot.layout), ...structuredClone(slide.layout) };
  layout.legend = { ...layout.legend, font: { size: 15 } };
  for (const axis of [layout.xaxis, layout.yaxis]) delete axis?.tickfont;
  const { tickvals: lines = [], range = [] } = layout.yaxis ?? {};
  if (range[0] > range[1] && lines.length > MOST_LINES && plot.data[0].type !== "heatmap") {
    layout.yaxis.range = [MOST_LINES - 0.5, -0.5];
    for (const trace of (plot = { data: structuredClone(plot.data) }).data) trace.cliponaxis = true;
    layout.title.text += ` (the first ${MOST_LINES} of ${lines.length} lines)`;
  }
  return { data: plot.data, layout };
}

export default function ({ data, parentElement, setTriggerValue }) {
  const foot = parentElement.querySelector(".chart-foot");
  const above = foot.closest('[data-testid="stElementContainer"]').previousElementSibling;
  const plot = () => above.querySelector(".js-plotly-plot");
  foot.querySelector(".hint").textContent = data.note;
  foot.querySelector("button").onclick = () =>
    window.Plotly.downloadImage(forSlide(plot(), data), { ...data.image, format: "png" });
  if (!data.takesClicks) return;
  // The chart is drawn later than this, and drawn anew when the theme changes, so it is hooked as the pointer comes.
  above.onpointermove = above.onpointerdown = () => {
    const drawn = plot();
    if (!drawn?.on) return;
    if (drawn.reportClick) drawn.removeListener("plotly_click", drawn.reportClick);
    drawn.reportClick = ({ points }) => points[0].customdata && setTriggerValue("clicked", [...points[0].customdata]);
    drawn.on("plotly_click", drawn.reportClick);
  };
  above.classList.add("takes-clicks");
}
