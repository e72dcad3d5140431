// Shows one text at a time. It holds the other texts, so the next is there at once; answers are sent to the
// app in the background, and again with each later one until the app confirms them.
const cards = new WeakMap();
const plain = (name) => name.replaceAll("_", " ").trim().toLocaleLowerCase();
const said = ({ answer, sentiments }) => JSON.stringify([answer ?? null, sentiments]);
const SKIP = [];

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
    this.items = [];
    this.given = []; // every answer given on this card, in order
    this.picked = new Set();
    this.sentiments = {}; // by class id
    this.onKey = (event) => this.press(event);
    this.part("filter").oninput = () => this.typed();
    this.part("back").onclick = () => this.back();
    this.part("forward").onclick = () => this.forward();
    this.part("none").onclick = () => this.answer([this.data.none.id]);
    this.part("confirm").onclick = () => this.confirm();
    // Away from the tab that was just clicked, which would take the arrow keys.
    requestAnimationFrame(() => this.part("card").focus({ preventScroll: true }));
  }

  update(data, send) {
    const isNew = !this.data;
    Object.assign(this, { data, send });
    document.addEventListener("keydown", this.onKey);
    // A queue drops the texts that are answered, but Back still leads to them.
    const sent = new Map(data.items.map((item) => [item.row, { ...item }]));
    const shown = this.item;
    const passed = this.items.filter((item) => !sent.has(item.row) && (item.answer || item === shown));
    this.items = [...passed, ...sent.values()];
    for (const { row, answer, sentiments } of this.given.slice(this.savedCount()))
      Object.assign(sent.get(row) ?? {}, { answer, stored: answer, sentiments });
    this.item = this.items.find((item) => item.row === (isNew ? data.start : shown?.row));
    const wasTaken = shown && !shown.answer && this.item?.answer; // by another tab
    if (!this.item || wasTaken) this.show(this.items.find((item) => !item.answer));
    else if (isNew || said(this.item) !== said(shown)) this.show(this.item);
    else this.draw();
  }

  get place() {
    return this.item ? this.items.indexOf(this.item) : this.items.length;
  }

  get isMany() {
    return this.data.classes[0]?.key.length > 1;
  }

  // The picked classes that are asked for a sentiment.
  get judged() {
    const ids = this.data.sentiments.length ? [...this.picked] : [];
    return ids.flatMap((id) => this.data.classes.filter((choice) => choice.id === id));
  }

  // A check would be skewed if the hard ones could be left out.
  get lacksSentiment() {
    return this.data.isBlind && this.judged.some(({ id }) => !this.sentiments[id]);
  }

  show(item) {
    this.item = item;
    // A text that is asked again starts from its earlier answer, as far as that can still be given.
    const start = (item?.answer?.length ? item.answer : (item?.guess ?? item?.stored)) ?? [];
    const offered = start.filter((id) => [this.data.none, ...this.data.classes].some((choice) => choice.id === id));
    this.picked = new Set(this.data.several || offered.length === 1 ? offered : []);
    this.sentiments = { ...item?.guessedSentiments, ...item?.sentiments };
    this.current = this.judged[0];
    this.part("filter").value = "";
    // The app has escaped the text.
    this.part("text").innerHTML = item?.html ?? (this.data.isBlind ? "That was the last one." : "No more texts to offer.");
    this.part("text").scrollTop = 0;
    this.draw();
  }

  // After a first answer comes the next text without one. After a changed one, simply the next.
  answer(answer) {
    const { item } = this;
    if (!item) return;
    const later = this.items.slice(this.place + 1).filter((each) => item.answer || !each.answer);
    const kept = this.judged.filter(({ id }) => answer.includes(id) && this.sentiments[id]);
    const sentiments = Object.fromEntries(kept.map(({ id }) => [id, this.sentiments[id]]));
    this.given.push({ row: item.row, answer, replaces: item.stored ?? null, sentiments, shown: item.sentiments });
    item.answer = answer;
    if (answer.length || this.data.isBlind) Object.assign(item, { stored: answer, sentiments });
    const from = this.savedCount();
    this.send({ card: this.id, from, given: this.given.slice(from) });
    this.show(later[0] ?? this.items.find((each) => !each.answer));
  }

  savedCount() {
    return this.data.saved[this.id] ?? 0;
  }

  back() {
    if (this.place) this.show(this.items[this.place - 1]);
  }

  forward() {
    if (this.item?.answer) this.show(this.items[this.place + 1]);
    else this.answer(SKIP);
  }

  choose(choice) {
    if (!choice || !this.item) return;
    if (!this.data.several && !this.data.sentiments.length) return this.answer([choice.id]);
    if (!this.data.several) this.picked.clear();
    this.picked.delete(this.data.none.id);
    if (!this.picked.delete(choice.id)) this.picked.add(choice.id);
    this.current = this.picked.has(choice.id) ? choice : this.judged[0];
    this.part("filter").value = "";
    this.draw();
  }

  // With one label to a text, that completes the answer.
  judge(choice, value) {
    if (!choice) return;
    this.sentiments[choice.id] = value;
    if (!this.data.several) return this.answer([choice.id]);
    this.current = choice;
    this.step(1);
  }

  step(by) {
    const { judged } = this;
    this.current = judged.at((judged.findIndex(({ id }) => id === this.current?.id) + by) % judged.length);
    this.draw();
  }

  confirm() {
    if (this.part("filter").value) this.choose(this.matches()[0]);
    else if (this.lacksSentiment) return;
    else if (this.picked.size) this.answer([...this.picked]);
    else if (this.item?.guess) this.answer([this.data.none.id]);
  }

  typed() {
    const choice = this.data.classes.find(({ key }) => key === this.part("filter").value);
    if (choice) this.choose(choice);
    else this.draw();
  }

  // Best first: a name that starts so, then one that holds it, then the classes of a theme that does.
  matches() {
    const typed = plain(this.part("filter").value);
    const rank = ({ key, name, theme }) =>
      /^\d+$/.test(typed) && key.startsWith(typed) ? 0 : `${plain(name).padEnd(500)}${plain(theme)}`.indexOf(typed);
    return this.data.classes.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b));
  }

  press(event) {
    const [target, filter] = [event.composedPath()[0], this.part("filter")];
    const elsewhere = target !== filter && target.closest?.("input, textarea, canvas, [role=dialog], [role=tab]");
    if (elsewhere || event.ctrlKey || event.metaKey || event.altKey || !this.part("card").offsetParent) return;
    const ownsEnter = target.matches?.("button:focus-visible, a:focus-visible");
    const whileTyping = { Escape: () => ((filter.value = ""), this.draw()) };
    const otherwise = {
      ArrowLeft: () => this.back(),
      ArrowRight: () => this.forward(),
      ...(this.judged.length > 1 && { ArrowUp: () => this.step(-1), ArrowDown: () => this.step(1) }),
      ...Object.fromEntries(this.data.sentiments.map(({ key, value }) => [key.replace("−", "-"), () => this.judge(this.current, value)])),
      0: () => this.answer([this.data.none.id]),
      ...Object.fromEntries(this.data.classes.map((choice) => [choice.key, () => this.choose(choice)])),
    };
    const action = { Enter: ownsEnter ? null : () => this.confirm(), ...(filter.value ? whileTyping : otherwise) }[event.key];
    if (action) {
      event.preventDefault();
      if (!event.repeat) action();
    } else if (/^[\p{L}\d]$/u.test(event.key) && this.isMany) filter.focus({ preventScroll: true });
  }

  draw() {
    const { data, item, part, picked } = this;
    const [matches, isTyping] = [this.matches(), Boolean(part("filter").value)];
    const answered = this.items.filter(({ answer }) => (data.isBlind ? answer : answer?.length));
    const done = new Set([...data.done, ...answered.map(({ row }) => row)]).size;
    part("card").classList.toggle("finished", !item);
    part("card").classList.toggle("many", this.isMany);
    part("count").textContent = data.isBlind ? `${done} of ${this.items.length} done` : `${done} answered`;
    part("bar").style.width = data.isBlind ? `${(100 * done) / this.items.length}%` : "0";
    part("saving").textContent = this.savedCount() < this.given.length ? "Saving…" : this.given.length ? "Saved" : "";
    part("question").textContent = data.several ? "Which classes fit?" : "Which class fits?";
    part("filter").hidden = !this.isMany;
    part("none").lastChild.textContent = data.none.name;
    part("none").ariaPressed = picked.has(data.none.id);
    part("back").disabled = !this.place;
    part("forward").lastChild.textContent = item?.answer ? "Next" : "Skip";
    part("confirm").disabled = !(isTyping ? matches.length : (picked.size || item?.guess) && !this.lacksSentiment);
    part("confirm").lastChild.textContent = isTyping ? "Choose" : "Confirm";
    part("remark").textContent = this.remark();
    part("sentiments").replaceChildren(...this.judged.map((choice) => this.sentimentLine(choice)));
    part("shortlist").replaceChildren(...this.shortlist().map((choice) => this.button(choice, true)));
    this.drawChoices(isTyping ? matches : null);
  }

  remark() {
    const { item } = this;
    const where = item && this.data.isBlind ? `Text ${this.place + 1}. ` : "";
    if (this.lacksSentiment) return `${where}What does it say of ${this.judged.length > 1 ? "each" : "this"}?`;
    if (item?.answer) return where + (item.answer.length ? "Your answer is highlighted. You can change it." : "You skipped it.");
    if (item?.guess) return item.guess.length ? "The model's guess is highlighted." : "The model gives it no class.";
    if (item?.stored) return `${where}The classes have changed since you answered. Does your answer still hold?`;
    return where + (item && this.isMany ? this.part("question").textContent : "");
  }

  // Among many classes, the likeliest and the chosen are repeated under the text.
  shortlist() {
    const ids = this.isMany && this.item ? new Set([...(this.item.likely ?? []), ...this.picked]) : [];
    const { judged } = this;
    return [...ids].flatMap((id) => this.data.classes.filter((choice) => choice.id === id && !judged.includes(choice)));
  }

  // Every class keeps its place and its key, from text to text and while a name is typed.
  drawChoices(matches) {
    const { classes } = this.data;
    const isLong = classes.filter(({ name }) => name.length > 24).length > classes.length / 4;
    this.part("choices").style.setProperty("--column", isLong ? "250px" : "190px");
    const groups = new Map();
    for (const choice of classes) {
      const button = this.button(choice, !this.isMany);
      button.classList.toggle("passed-over", Boolean(matches && !matches.includes(choice)));
      button.classList.toggle("first", matches?.[0] === choice);
      if (!groups.has(choice.theme)) groups.set(choice.theme, this.group(choice.theme));
      groups.get(choice.theme).append(button);
    }
    this.part("choices").replaceChildren(...groups.values());
  }

  sentimentLine(choice) {
    const line = this.part("sentiment-template").content.firstElementChild.cloneNode(true);
    line.ariaLabel = line.querySelector("bdi").textContent = choice.name;
    line.querySelector("i").style.background = choice.colour;
    line.classList.toggle("current", choice.id === this.current?.id);
    for (const { key, name, value, colour } of this.data.sentiments) {
      const button = document.createElement("button");
      button.append(Object.assign(document.createElement("kbd"), { textContent: key }), name);
      button.style.setProperty("--tone", colour);
      button.ariaPressed = this.sentiments[choice.id] === value;
      button.onclick = () => this.judge(choice, value);
      line.append(button);
    }
    return line;
  }

  group(theme) {
    const group = document.createElement("div");
    if (theme) group.append(Object.assign(document.createElement("h4"), { textContent: theme }));
    return group;
  }

  button(choice, withChance) {
    const button = this.part("choice-template").content.firstElementChild.cloneNode(true);
    const [key, dot, name, chance] = button.children;
    key.textContent = choice.key;
    dot.style.background = choice.colour;
    name.textContent = choice.name;
    chance.textContent = (withChance && this.item?.chances?.[choice.id]) || "";
    button.title = choice.hint;
    button.ariaPressed = this.picked.has(choice.id);
    button.onclick = () => this.choose(choice);
    return button;
  }
}
