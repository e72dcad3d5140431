"""Random sequences of all that a user can do, with restarts, against a plain model of what they said."""

import io
from collections import Counter
from dataclasses import replace

import pandas as pd
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.project.made_up import label_added_files, make_run
from wtc_core.errors import WTCError
from wtc_core.labels.sentiment import Sentiment, merged
from wtc_core.project.archive import archive_bytes, read_archive
from wtc_core.project.codebook import OTHER
from wtc_core.project.export import Export
from wtc_core.project.label_columns import ExportOptions
from wtc_core.project.library import create_project
from wtc_core.project.project import Project
from wtc_core.tables import Table
from wtc_core.words.classes import LabelClass

NAMES = st.sampled_from(["A", "B", "C", "D", "Other"])
PICK = st.integers(0, 99)
PICKS = st.lists(PICK, min_size=1, max_size=3)
TONES = st.lists(st.sampled_from(Sentiment), max_size=2)


def table_of(keys):
    """Each text names its row, so the model below needs no row numbers."""
    cells = {"key": keys, "Q1": [f"one {key}" for key in keys], "Q2": [f"two {key}" for key in keys]}
    return Table(pd.DataFrame(cells | {"known": ["ABC "[int(key) % 4].strip() for key in keys]}, dtype="str"))


def pick(items, number):
    items = list(items)
    return items[number % len(items)]


class Said:
    """What the user has said about one question, by the key of each row."""

    def __init__(self, book):
        self.changes, self.undone = [], []  # of corrections; an import is a change too
        self.checks = {}
        self.books, self.later_books = [book], []

    def corrections(self):
        given = {}
        for source, answers in self.changes:
            for key, answer in answers.items():
                if answer is None:
                    given.pop(key, None)
                elif source == "person" or given.get(key, ("import",))[0] == "import":
                    given[key] = source, *answer
        return given

    def forget(self, keys):
        for answers in [*(each for _, each in self.changes + self.undone), *self.checks.values()]:
            for key in keys:
                answers.pop(key, None)
        self.changes, self.undone = ([each for each in log if each[1]] for log in (self.changes, self.undone))


class AnySequence(RuleBasedStateMachine):
    @initialize(several=st.booleans())
    def start(self, several):
        self.made = 0
        self.project = create_project("Any", table_of(self.new_keys(6)), "first.csv", "Q1")
        first = self.project.question()
        first.classes.replace_all([LabelClass(name) for name in "ABC"])
        first.classes.set_several(several)
        first.choices.change(sentiment=True)
        self.project.add_question("Q2", like=first)
        self.project.add_file(table_of(self.new_keys(4)), "second.csv")
        self.said = {each.column: Said(each.classes.read()) for each in self.project.questions()}
        self.column = "Q1"
        for each in self.project.questions():
            make_run(each)

    @property
    def question(self):
        return next(each for each in self.project.questions() if each.column == self.column)

    @property
    def mine(self):
        return self.said[self.column]

    def keys(self):
        return self.question.rows().table.frame["key"].tolist()

    def new_keys(self, count):
        self.made += count
        return [str(number) for number in range(self.made - count, self.made)]

    def answer(self, numbers):
        book = self.question.classes.read()
        ids = {pick([*book.ids, OTHER], number) for number in numbers[: None if book.several else 1]}
        return tuple(sorted(ids - {OTHER} or ids))

    def with_sentiments(self, ids, new, old=()):
        """A class that stays keeps the sentiment that it had."""
        book = self.question.classes.read()
        own = merged((book.resolve(i), tone) for i, tone in old) | new
        return ids, tuple((i, own[i]) for i in ids if i in own)

    @rule(is_on=st.booleans())
    def switch_sentiment(self, is_on):
        self.question.choices.change(sentiment=is_on)

    @rule()
    def switch_question(self):
        self.column = "Q2" if self.column == "Q1" else "Q1"

    @rule(by_file=st.booleans())
    def restart(self, by_file):
        self.project = (
            read_archive(io.BytesIO(archive_bytes(self.project))) if by_file else Project(self.project.folder)
        )

    @rule(
        verb=st.sampled_from(["add", "rename", "theme", "merge", "delete", "other", "several"]),
        name=NAMES,
        a=PICK,
        b=PICK,
    )
    def edit_classes(self, verb, name, a, b):
        classes, book = self.question.classes, self.question.classes.read()
        one, another = (pick(book.ids or [0], number) for number in (a, b))
        seen = book.by_id.get(one, LabelClass("gone"))
        edits = {
            "add": lambda: classes.add(name),
            "rename": lambda: classes.change(one, replace(seen, name=name), seen),
            "theme": lambda: classes.set_theme([one, another], f"Theme {name}"),
            "merge": lambda: classes.merge(one, another),
            "delete": lambda: classes.delete(one, seen),
            "other": lambda: classes.set_fits_none(None if book.other else "Other"),
            "several": lambda: classes.set_several(not book.several),
        }
        try:
            edits[verb]()
        except WTCError:
            assert classes.read().version == book.version
        if classes.read().version != book.version:
            self.mine.books.append(classes.read())
            self.mine.later_books.clear()

    @rule(steps=st.integers(1, 3))
    def undo_edits(self, steps):
        for _ in range(min(steps, len(self.mine.books) - 1)):
            self.question.classes.undo(self.question.classes.read())
            self.mine.later_books.append(self.mine.books.pop())

    @rule()
    def redo_edit(self):
        assert self.question.classes.can_redo() == bool(self.mine.later_books)
        self.question.classes.redo(self.question.classes.read())
        self.mine.books += self.mine.later_books[-1:]
        del self.mine.later_books[-1:]

    @rule(rows=PICKS, classes=st.none() | PICKS, tones=TONES)
    def correct(self, rows, classes, tones):
        keys, corrections, ids = self.keys(), self.question.corrections, classes and self.answer(classes)
        rows, before = {number % len(keys) for number in rows}, corrections.given()
        new, said = dict(zip(ids or (), tones, strict=False)), self.mine.corrections()
        old = {key: pairs for key, (source, _, pairs) in said.items() if source == "person"}
        wanted = {keys[row]: ids and self.with_sentiments(ids, new, old.get(keys[row], ())) for row in rows}
        corrections.give(rows, ids, sentiments=new)
        if changed := [row for row in rows if before.get(row) != corrections.given().get(row)]:
            self.mine.changes.append(("person", {keys[row]: wanted[keys[row]] for row in changed}))
            self.mine.undone.clear()
        assert all(self.mine.corrections().get(key) == (own and ("person", *own)) for key, own in wanted.items())

    @rule(redo=st.booleans())
    def undo_correction(self, redo):
        corrections, before = self.question.corrections, dict(self.question.corrections.given())
        own = [place for place, (source, _) in enumerate(self.mine.changes) if source == "person"]
        change = corrections.last_change()
        assert bool(own) == bool(change)
        if own:
            corrections.undo(change)
            if redo:
                corrections.redo(corrections.undone_change())
                assert corrections.given() == before
            else:
                self.mine.undone.append(self.mine.changes.pop(own[-1]))

    @rule(undo=st.booleans())
    def import_known_labels(self, undo):
        known, keys = self.question.known, self.keys()
        if undo:
            known.undo_import()
            self.mine.changes = [each for each in self.mine.changes if each[0] == "person"]
        else:
            self.mine.changes.append(
                ("import", {keys[r]: (ids, ()) for r, ids in known.of_column("known").answers().items()})
            )
            known.import_as_corrections("known")

    @rule(fresh=st.booleans(), seed=PICK, classes=PICKS, tones=TONES)
    def check(self, fresh, seed, classes, tones):
        checks = self.question.checks
        check = checks.draw(4, seed=seed) if fresh or not checks.all() else checks.all()[-1]
        if check.rows:
            row, ids = pick(check.rows, seed), self.answer(classes)
            new, said = dict(zip(ids, tones, strict=False)), self.mine.checks.setdefault(check.id, {})
            checks.answers(check.id).give([row], ids, sentiments=new)
            said[self.keys()[row]] = self.with_sentiments(ids, new, said.get(self.keys()[row], ((), ()))[1])

    @rule(seed=PICK)
    def train(self, seed):
        if self.question.recipe().can_train:
            make_run(self.question, seed=seed)

    @rule(number=PICK, delete=st.booleans())
    def pin_or_delete_run(self, number, delete):
        runs = self.question.runs
        (runs.delete if delete and len(runs.ids()) > 1 else runs.pin)(pick(runs.ids(), number))

    @rule(cut_off=st.sampled_from([0, 0.3, 0.6, 0.9]))
    def set_cut_off(self, cut_off):
        self.question.set_cut_off(cut_off)

    @rule(verb=st.sampled_from(["add", "remove", "replace"]), number=PICK)
    def change_files(self, verb, number):
        files = self.project.files.all()
        file = pick(files, number)
        old, new = self.keys()[file.rows], []
        if verb == "remove" and len(files) > 1:
            self.project.remove_file(file)
        elif verb == "replace":
            new = [*self.new_keys(1), *old[:0:-1]]
            self.project.add_file(table_of(new), "again.csv", instead_of=file)
        else:
            old = []
            self.project.add_file(table_of(self.new_keys(3)), "more.csv")
        for question in self.project.questions():
            self.said[question.column].forget(set(old) - set(new))
            label_added_files(question)

    @invariant()
    def no_answer_is_lost_or_changed_and_undo_is_exact(self):
        keys = self.keys()
        for question in self.project.questions():
            said, given = self.said[question.column], question.corrections.given()
            found = {keys[row]: (each.source, each.classes, each.sentiments) for row, each in given.items()}
            assert found == said.corrections()
            for check_id, answers in said.checks.items():
                given = question.checks.answers(check_id).given()
                assert {keys[row]: (each.classes, each.sentiments) for row, each in given.items()} == answers
            book = question.classes.read()
            assert (book, book.ids) == (said.books[-1], said.books[-1].ids)

    @invariant()
    def every_count_is_that_of_the_export(self):
        export, book, labels = Export(self.project), self.question.classes.read(), self.question.labels()
        frame, sheet = export.table(ExportOptions(indicators=True)).frame, export.shares_sheet()
        cells = frame[f"{self.column}_label"]
        counts = Counter(name or "(no class)" for cell in cells for name in cell.split("|"))
        sheet = sheet[sheet["question"] == self.column]
        sheet = sheet[sheet["rows"] == "all texts"] if "rows" in sheet else sheet
        listed = dict(zip(sheet["class"].replace("(unsure)", "unsure"), sheet["texts"], strict=True))
        assert Counter(listed) == counts
        for name, count in zip(labels.names, labels.final.chosen.sum(0), strict=True):
            assert counts[name] == count == frame[f"{self.column}_is_{name}"].sum()
        if labels.book == book:  # else all the run's classes are gone, which a note says
            assert book.several or not cells.str.contains("|", regex=False).any()
            unasked = self.question.corrections.unasked()
            for row, ids in self.question.corrections.read().items():
                is_open = row in unasked and (book.several or ids == (OTHER,))
                if is_open and ids[0] in book.by_id:
                    own, later = (
                        book.label_names[ids[0]],
                        {book.label_names[i] for i in (*ids, *unasked[row]) if i in book.by_id},
                    )
                    assert {own} <= set(cells[row].split("|")) <= later
                elif not is_open and len(ids) == 1 and ids[0] in book.label_names:
                    assert cells[row] == book.label_names[ids[0]]
        else:
            assert labels.notes

    @invariant()
    def every_label_has_a_sentiment_and_a_persons_wins(self):
        labels, frame = self.question.labels(), Export(self.project).table(ExportOptions()).frame
        assert (f"{self.column}_sentiment" in frame) == labels.run.settings.sentiment
        if not labels.run.settings.sentiment:
            return
        given = self.question.corrections.sentiments()
        for row, cell in enumerate(frame[f"{self.column}_sentiment"]):
            ids = [i for i, has in zip(labels.class_ids, labels.final.chosen[row], strict=True) if has]
            for class_id, name in zip(ids, cell.split("|") if cell else [], strict=True):
                assert Sentiment.named(name) == given.get(row, {}).get(class_id, Sentiment.named(name))


TestAnySequence = AnySequence.TestCase
TestAnySequence.settings = settings(max_examples=8, stateful_step_count=25)
