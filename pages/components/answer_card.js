// Shows one text at a time. It holds the coming texts, so the next is there at once; answers are sent to the
// app in the background, and again with each later one until the app confirms them.
const cards = new WeakMap();
const KEYED = 9;
const plain = (name) => name.replaceAll("_", " ").trim().toLocaleLowerCase();

export default function ({ data, parentElement, setStateValue }) {
  if (!cards.has(parentElement)) cards.set(parentElement, new Card(parentElement));
  const card = cards.get(parentElement);
  card.update(data, (answers) => setStateValue("answers", answers));
  return () => document.removeEventListener("keydown", card.onKey);
}

class Card {
  constructor(root) {
    this.part = (name) => root.querySelector(`.${name}`);
    this.id = String(Math.random());
    this.given = []; // every answer of this sitting, in order
    this.history = []; // the texts answered, to step back through
    this.ahead = []; // the texts stepped back from
    this.picked = new Set();
    this.onKey = (event) => this.press(event);
    this.part("filter").oninput = () => this.draw();
    this.part("back").onclick = () => this.back();
    this.part("skip").onclick = () => this.answer([]);
    this.part("none").onclick = () => this.answer([this.data.none.id]);
    this.part("confirm").onclick = () => this.confirm();
    // Away from the tab that was just clicked, which would take the arrow keys.
    requestAnimationFrame(() => this.part("card").focus({ preventScroll: true }));
  }

  update(data, send) {
    Object.assign(this, { data, send });
    document.addEventListener("keydown", this.onKey);
    if (this.item) this.draw();
    else this.show(this.next());
  }

  next() {
    const passed = new Set(this.history.map((item) => item.row));
    return this.ahead.pop() ?? this.data.items.find((item) => !passed.has(item.row));
  }

  show(item) {
    this.item = item;
    this.picked = new Set(item?.answer ?? item?.guess ?? []);
    this.part("filter").value = "";
    this.part("text").textContent = item?.text ?? (this.data.total ? "That was the last one." : "No more texts to offer.");
    this.part("text").scrollTop = this.part("choices").scrollTop = 0;
    this.draw();
  }

  answer(classIds) {
    if (!this.item) return;
    this.given.push([this.item.row, classIds]);
    this.history.push({ ...this.item, answer: classIds });
    const from = this.savedCount();
    this.send({ card: this.id, from, given: this.given.slice(from) });
    this.show(this.next());
  }

  savedCount() {
    return this.data.saved[this.id] ?? 0;
  }

  back() {
    if (!this.history.length) return;
    if (this.item) this.ahead.push(this.item);
    this.show(this.history.pop());
  }

  choose(choice) {
    if (!choice) return;
    if (!this.data.several) return this.answer([choice.id]);
    this.picked.delete(this.data.none.id);
    if (!this.picked.delete(choice.id)) this.picked.add(choice.id);
    this.part("filter").value = "";
    this.draw();
  }

  confirm() {
    if (this.part("filter").value) this.choose(this.choices()[0]);
    else if (this.picked.size) this.answer([...this.picked]);
  }

  // A few classes keep their keys from text to text. Of many, the likeliest come first.
  choices() {
    const typed = plain(this.part("filter").value);
    const likely = this.data.classes.length > KEYED ? (this.item?.likely ?? []) : [];
    const rank = ({ id, name }) =>
      typed ? plain(name).indexOf(typed) : likely.includes(id) ? likely.indexOf(id) : likely.length;
    return this.data.classes.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b));
  }

  press(event) {
    const [target, filter] = [event.composedPath()[0], this.part("filter")];
    const elsewhere = target !== filter && target.closest?.("input, textarea, [role=dialog], [role=tab]");
    if (elsewhere || event.ctrlKey || event.metaKey || event.altKey || !filter.parentElement.offsetParent) return;
    const ownsEnter = target.matches?.("button:focus-visible, a:focus-visible");
    const actions = {
      Enter: ownsEnter ? null : () => this.confirm(),
      ArrowLeft: filter.value ? null : () => this.back(),
      ArrowRight: filter.value ? null : () => this.answer([]),
      0: () => this.answer([this.data.none.id]),
    };
    const action = /^[1-9]$/.test(event.key) ? () => this.choose(this.choices()[event.key - 1]) : actions[event.key];
    if (action) {
      event.preventDefault();
      if (!event.repeat) action();
    } else if (/^\p{L}$/u.test(event.key) && !filter.hidden) filter.focus();
  }

  draw() {
    const { data, item, part } = this;
    const done = new Set([...data.done, ...this.given.filter((a) => data.total || a[1].length).map((a) => a[0])]);
    part("card").classList.toggle("finished", !item);
    part("count").textContent = data.total ? `${done.size} of ${data.total} done` : `${done.size} answered`;
    part("bar").style.width = data.total ? `${(100 * done.size) / data.total}%` : "0";
    part("saving").textContent = this.savedCount() < this.given.length ? "Saving…" : this.given.length ? "Saved" : "";
    part("question").textContent = data.several ? "Which classes fit?" : "Which class fits?";
    part("filter").hidden = data.classes.length <= KEYED;
    part("none").lastChild.textContent = data.none.name;
    part("none").ariaPressed = this.picked.has(data.none.id);
    part("back").disabled = !this.history.length;
    const [choices, isTyping] = [this.choices(), Boolean(part("filter").value)];
    const accept = data.several || item?.answer ? "Confirm" : "The model is right";
    part("confirm").hidden = !data.several && !isTyping && !this.picked.size;
    part("confirm").disabled = !(isTyping ? choices.length : this.picked.size);
    part("confirm").lastChild.textContent = isTyping ? "Choose the first" : accept;
    part("choices").replaceChildren(...choices.map((choice, place) => this.button(choice, place)));
  }

  button(choice, place) {
    const button = this.part("choice-template").content.firstElementChild.cloneNode(true);
    const [key, dot, name] = button.children;
    key.textContent = place + 1;
    key.hidden = place >= KEYED;
    dot.style.background = choice.colour;
    name.textContent = choice.name;
    button.title = choice.hint;
    button.ariaPressed = this.picked.has(choice.id);
    button.onclick = () => this.choose(choice);
    return button;
  }
}
