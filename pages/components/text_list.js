// A list in which a click picks one text, and the tick boxes pick several. Its HTML is escaped by the app.
export default function ({ data, parentElement, setStateValue }) {
  const list = parentElement.querySelector(".text-list");
  // The ticks of all pages. The browser's own are ahead of the app's while a click is on its way.
  if (list.ticksFor !== data.ticksFor) Object.assign(list, { ticksFor: data.ticksFor, ticked: new Set(data.ticked) });
  list.style.maxHeight = `max(${data.height}px, 100dvh - ${768 - data.height}px)`;
  if (list.shown !== data.html) list.innerHTML = list.shown = data.html;
  if (list.top !== data.top) Object.assign(list, { top: data.top, scrollTop: 0 });
  const boxes = [...list.querySelectorAll("input")];
  const draw = () => boxes.forEach((box) => (box.checked = list.ticked.has(Number(box.value))));
  draw();

  const toggle = (box) => {
    if (!list.ticked.delete(Number(box.value))) list.ticked.add(Number(box.value));
    draw();
    setStateValue("ticks", { for: data.ticksFor, rows: [...list.ticked] });
  };
  const pickOnly = (box) => {
    list.ticked.clear();
    box.focus();
    toggle(box);
  };
  list.onclick = ({ target }) => {
    const box = target.closest("li")?.querySelector("input");
    if (box === target) toggle(box);
    else if (box) pickOnly(box);
  };
  list.onkeydown = (event) => {
    const next = boxes[boxes.indexOf(event.target) + { ArrowUp: -1, ArrowDown: 1 }[event.key]];
    if (!next) return;
    event.preventDefault();
    pickOnly(next);
  };
}
