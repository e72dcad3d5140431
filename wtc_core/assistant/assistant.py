"""The assistant for programs and the command line."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Self

from wtc_core.assistant.answering import Material, answers, check_count
from wtc_core.assistant.asking import Answer, Task
from wtc_core.assistant.client import WhileWaiting, with_model
from wtc_core.assistant.connection import DEFAULT_TIMEOUT, Connection, saved_connection
from wtc_core.assistant.journal import Journal
from wtc_core.assistant.naming import named_drafts
from wtc_core.corpus.corpus import Corpus
from wtc_core.discover.drafts.drafted import DraftedClass
from wtc_core.errors import WTCError
from wtc_core.home import cache_folder
from wtc_core.labels.given import class_numbers
from wtc_core.progress import OnProgress, ignore_progress

if TYPE_CHECKING:
    from wtc_core.model.classifier import WTCClassifier


class Assistant:
    """A language model that you run, behind an OpenAI-compatible server. Making one sends nothing.

    Args:
        address: The server's, such as "http://localhost:11434".
        model: The model's name there. It can be left out if the server has only one.
        key: The server's API key, if it has one.
        consent: For a server that is not on this computer: its host's name, by which you agree to send it texts.
        timeout: Seconds to wait for one reply.
    """

    def __init__(
        self, address: str, model: str = "", *, key: str = "", consent: str = "", timeout: float = DEFAULT_TIMEOUT
    ) -> None:
        self.connection = Connection(address, model, key, consent, timeout)
        self._journals: dict[str, Journal] = {}

    @classmethod
    def from_settings(cls) -> Self:
        """The one that was connected in the app, or by `wtc assistant connect`."""
        if (connection := saved_connection()) is None:
            raise WTCError("No assistant is connected. Run `wtc assistant connect ADDRESS` first.")
        return cls(**asdict(connection))

    def answer(
        self,
        model: "WTCClassifier",
        texts: Corpus | Iterable[str | None],
        count: int | None = None,
        *,
        corrections: Mapping[int, Any] | None = None,
        on_progress: OnProgress = ignore_progress,
    ) -> dict[int, list[str]]:
        """Classes' names by row, for `fit(texts, assistant_answers=...)`. Called again, it resumes.

        Args:
            model: A trained model. Its classes are on offer, and its doubts pick the texts.
            texts: As for `fit`. With a `Corpus` that has no cache, no answer is kept on disk.
            count: How many distinct texts to ask about. By default 300, or all if there are at most 500.
            corrections: As for `fit`. The assistant is tried on some of these, and answers none.
            on_progress: As for `fit`.
        """
        from wtc_core.model.featurizer import row_embeddings

        if count is not None:
            check_count(count)
        corpus = texts if isinstance(texts, Corpus) else Corpus(texts, cache_folder("vectors"))
        classes, settings = model.label_classes_, model.settings
        corrected = class_numbers(corrections or {}, len(corpus), model.classes_, settings.multi_label)
        connection = self._connected()
        material = Material(
            corpus.texts,
            model.label(corpus, on_progress),
            row_embeddings(corpus, model.encoders_, model.device_, on_progress, corpus.pooling(settings)),
            corpus.words.class_counts(classes).astype(bool).toarray(),
            settings.multi_label,
            {row: tuple(sorted(k for k in places if k < len(classes))) for row, places in corrected.items()},
        )
        task = Task(classes, settings.multi_label, bool(settings.other), corpus.column or "")
        digest = task.digest(connection)
        journal = self._journals[digest] = self._journals.get(digest) or Journal(digest, bool(corpus.cache))

        def ask(text: str, while_waiting: WhileWaiting) -> Answer:
            if (answer := journal.get(text)) is None:
                journal.add(text, answer := task.ask(connection, text, while_waiting))
            return answer

        rows, none = material.most_useful(count or material.default_count), [settings.other] if settings.other else []
        return {
            row: [classes[place].name for place in answer] or list(none)
            for found in answers(material, rows, ask, connection.model, on_progress)
            for row, answer in found.items()
        }

    def name_classes(
        self, drafted: Sequence[DraftedClass], taken: Iterable[str] = (), *, on_progress: OnProgress = ignore_progress
    ) -> list[DraftedClass]:
        """The same classes with the assistant's names and descriptions. One that has a description is left alone.

        Args:
            drafted: From `draft_classes`. Their words and some of their examples are sent.
            taken: The names of your other classes, which none of these may get.
            on_progress: As for `fit`.
        """
        return [list(drafted), *named_drafts(self._connected(), drafted, list(taken), on_progress)][-1]

    def _connected(self) -> Connection:
        if not self.connection.model:
            self.connection = with_model(self.connection)
        return self.connection
