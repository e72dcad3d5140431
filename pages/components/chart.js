// Under a chart: its note, and a button that saves it for a slide. It also reports clicks on the chart's points.
export default function ({ data, parentElement, setTriggerValue }) {
  const foot = parentElement.querySelector(".chart-foot");
  const above = foot.closest('[data-testid="stElementContainer"]').previousElementSibling;
  const plot = () => above.querySelector(".js-plotly-plot");
  foot.querySelector(".hint").textContent = data.note;
  foot.querySelector("button").onclick = () => {
    const layout = structuredClone({ ...plot().layout, template: {}, ...data.layout }); // without the page's theme
    const picture = { width: layout.width, height: layout.height, scale: 2, format: "png", filename: data.name };
    window.Plotly.downloadImage({ data: plot().data, layout }, picture);
  };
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
