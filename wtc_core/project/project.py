"""A saved project: files, and the questions that are asked of them. Every call reads or writes its folder."""

from pathlib import Path

import numpy as np

from wtc_core.errors import WTCError
from wtc_core.project.database import DATABASE, ConflictError, Database
from wtc_core.project.files import File, Files, holds_text, texts_in
from wtc_core.project.matching import ColumnMap, match_columns, renames, repeated_rows
from wtc_core.project.migration import bring_up_to_date
from wtc_core.project.question import Question, question_folder
from wtc_core.project.store import Store
from wtc_core.tables import Table
from wtc_core.tables.size import check_shape


class Project:
    def __init__(self, folder: Path) -> None:
        self.id, self.folder = folder.name, folder
        self.database = Database(folder / DATABASE)
        bring_up_to_date(folder, self.database)
        self._store = Store(self.database)
        self.files = Files(folder, self._store)
        self._questions: dict[int, Question] = {}

    def name(self) -> str:
        return self._store.fact("name")

    def rename(self, name: str) -> None:
        if not name.strip():
            raise WTCError("A project needs a name.")
        self._store.set_fact("name", " ".join(name.split())[:120])

    def questions(self, *, with_removed: bool = False) -> list[Question]:
        query = "SELECT id, text_column FROM questions WHERE ? OR NOT is_removed ORDER BY position, id"
        for question_id, column in (found := self.database.read(query, with_removed)):
            if question_id not in self._questions or self._questions[question_id].column != column:
                self._questions[question_id] = Question(
                    self.folder, Store(self.database, question_id), self.files, column
                )
        return [self._questions[question_id] for question_id, _ in found]

    def question(self, question_id: int | None = None) -> Question:
        """The first, if there is none of this id."""
        questions = self.questions()
        return next((each for each in questions if each.id == question_id), questions[0])

    def add_question(self, column: str, like: Question | None = None) -> Question:
        """With the classes and settings of `like`, or with none. A column that was one before gets all back."""
        with self.database.transaction():
            if not holds_text(self.files.tables().whole, column):
                raise WTCError(f"The column “{column}” holds no text. Choose another.")
            if asked := [each for each in self.questions() if each.column == column]:  # a double click
                return asked[0]
            statement = """INSERT INTO questions VALUES (NULL, ?1, ?2, 0)
                           ON CONFLICT (text_column) DO UPDATE SET position = ?2, is_removed = 0"""
            self.database.write(statement, column, self._store.count_up("questions made"))
            question = self.questions()[-1]
            question_folder(self.folder, question.id).mkdir(mode=0o700, parents=True, exist_ok=True)
            if like:
                question.classes.copy(like.classes.read())
                question.choices.change(**dict.fromkeys(question.choices.read()) | like.choices.read())
            return question

    def remove_question(self, question: Question) -> None:
        """Its classes, answers and runs are kept for when its column is a question again."""
        with self.database.transaction():
            if [each.id for each in self.questions()] == [question.id]:
                raise WTCError("A project needs a question. Change its text column instead.")
            self.database.write("UPDATE questions SET is_removed = 1 WHERE id = ?", question.id)

    def change_text_column(self, question: Question, column: str) -> Question:
        """Classes and settings carry over. Answers and runs were about other texts, and stay with the old column."""
        with self.database.transaction():
            asked = {each.column: each for each in self.questions()}
            if column in asked and question.column not in asked:  # a double click
                return asked[column]
            if column in asked:
                raise WTCError(f"The column “{column}” is a question already.")
            new = self.add_question(column, question)
            statement = "UPDATE questions SET position = (SELECT position FROM questions WHERE id = ?) WHERE id = ?"
            self.database.write(statement, question.id, new.id)
            self.remove_question(question)
            return new

    def columns(self) -> list[str]:
        return self.files.tables().whole.columns if self.files.all() else []

    def match_columns(self, table: Table) -> dict[str, str | None]:
        """A first guess at which of the project's columns each of a new file's continues."""
        former = {own: name for file in self.files.all() for own, name in file.renamed}
        return match_columns(table, self.columns(), former)

    def repeated_rows(self, table: Table, mapping: ColumnMap, instead_of: File | None = None) -> np.ndarray:
        """Whether the project has each row of a new file already."""
        tables = self.files.tables()
        others = [tables.of(file) for file in tables.files if not (instead_of and file.id == instead_of.id)]
        table, texts = table.renamed(renames(table, mapping, self.columns())), [q.column for q in self.questions()]
        return repeated_rows(table, [old for old in others if {*old.columns} & {*table.columns} & {*texts}])

    def add_file(
        self, table: Table, name: str, mapping: ColumnMap | None = None, instead_of: File | None = None
    ) -> File:
        """The runs in use label it, so that a trend reflects the data and not a change of model.

        In place of another file, it takes over the answers to the texts that both have.
        """
        with self.database.transaction():
            tables = self.files.tables()
            old = instead_of and self._still_there(instead_of)
            others = [file for file in tables.files if file != old]
            renamed = renames(table, self.match_columns(table) if mapping is None else mapping, self.columns())
            mapped, questions = table.renamed(renamed), self.questions()
            check_shape(sum(file.size for file in others) + len(table), len(table.columns))
            if questions and not any(holds_text(mapped, each.column) for each in questions):
                raise WTCError(
                    f"This file has no texts for “{questions[0].column}”. Choose the column that holds them."
                )
            for file in others:
                if file.size == len(table) and tables.of(file).frame.equals(mapped.frame):
                    raise WTCError(f"These rows are in the project already, as “{file.name}”.")
            if old is None:
                return self.files.insert(table, name, renamed)
            self._check_texts_remain([mapped, *map(tables.of, others)])
            new = self.files.insert(table, name, renamed, old)
            for each in self.questions(with_removed=True):
                each.follow_replacement(old, texts_in(tables.of(old), each.column), new, texts_in(mapped, each.column))
        self._clear_deleted()
        return new

    def remove_file(self, file: File) -> None:
        """With the answers to its rows. The other files' stay."""
        with self.database.transaction():
            tables = self.files.tables()
            if file.id not in tables.files.ids:  # a double click
                return
            self._check_texts_remain([tables.of(each) for each in tables.files if each.id != file.id])
            self.files.strike_off(file)
            for question in self.questions(with_removed=True):
                question.follow_removal(file)
        self._clear_deleted()

    def _still_there(self, file: File) -> File:
        for each in self.files.all():
            if each.id == file.id:
                return each
        raise ConflictError(f"“{file.name}” was removed or")

    def _check_texts_remain(self, tables: list[Table]) -> None:
        if not tables:
            raise WTCError("A project needs a file. Replace this one instead.")
        for question in self.questions():
            if not any(holds_text(table, question.column) for table in tables):
                raise WTCError(f"That would leave the question “{question.column}” without texts. Remove it first.")

    def _clear_deleted(self) -> None:
        for question in self.questions(with_removed=True):
            question.clear_deleted()
