// A list in which a click picks one text, and the tick boxes pick several. Its HTML is escaped by the app.
export default function ({ data, parentElement, setStateValue }) {
  const list = parentElement.querySelector(".text-list");
  const ticked = () => [...list.querySelectorAll("input:checked")].map((box) => Number(box.value));
  const before = list.childElementCount ? ticked() : data.picked;
  list.style.maxHeight = `${data.height}px`;
  if (list.shown !== data.html) list.innerHTML = list.shown = data.html;
  const boxes = [...list.querySelectorAll("input")];
  for (const box of boxes) box.checked = before.includes(Number(box.value));

  const pickOnly = (picked) => {
    for (const box of boxes) box.checked = box === picked;
    picked.focus();
    setStateValue("picked", ticked());
  };
  list.onclick = ({ target }) => {
    const box = target.closest("li")?.querySelector("input");
    if (box === target) setStateValue("picked", ticked());
    else if (box) pickOnly(box);
  };
  list.onkeydown = (event) => {
    const next = boxes[boxes.indexOf(event.target) + { ArrowUp: -1, ArrowDown: 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    pickOnly(next);
  };
}
