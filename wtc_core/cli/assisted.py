"""The assistant's part in `wtc label`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from wtc_core.assistant.assistant import Assistant
from wtc_core.assistant.client import AssistantError
from wtc_core.assistant.trial import WeakAssistantError
from wtc_core.cli.console import tell
from wtc_core.corpus.corpus import Corpus
from wtc_core.progress import OnProgress

if TYPE_CHECKING:
    from wtc_core.model.classifier import WTCClassifier


def ask_assistant(
    assistant: Assistant,
    model: "WTCClassifier",
    corpus: Corpus,
    count: int | None,
    corrections: Mapping[int, list[str]],
    on_progress: OnProgress,
) -> dict[int, list[str]]:
    tell(f"Asking {assistant.connection.summary}.")
    try:
        answers = assistant.answer(model, corpus, count, corrections=corrections, on_progress=on_progress)
    except (AssistantError, KeyboardInterrupt) as error:
        if corpus.cache and not isinstance(error, WeakAssistantError):
            tell("Any finished answers are kept. The same command goes on from there.")
        raise
    tell(f"The assistant answered {len(answers):,} rows.")
    return answers
