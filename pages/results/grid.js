// A table whose cells open their texts. Its HTML is escaped by the app.
export default function ({ data, parentElement, setTriggerValue }) {
  const frame = parentElement.querySelector(".grid");
  if (frame.shown !== data.html) frame.innerHTML = frame.shown = data.html;
  frame.onclick = ({ target }) => {
    const cell = target.closest("[data-cell]");
    if (cell) setTriggerValue("clicked", JSON.parse(cell.dataset.cell));
  };
}
