"""From texts to a draft of their classes. docs/drafts.md has the method."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from numbers import Integral

import numpy as np

from wtc_core import limits
from wtc_core.corpus.corpus import Corpus
from wtc_core.discover.drafts.claims import claims, varied_examples
from wtc_core.discover.drafts.drafted import DraftedClass, usual_most
from wtc_core.discover.drafts.grouping import MOST_WORDS, term_groups
from wtc_core.discover.drafts.naming import Namer
from wtc_core.discover.drafts.parents import OTHER_TOPICS, themes_of
from wtc_core.discover.drafts.sample import Embedder, Sample
from wtc_core.discover.drafts.screening import Kind, quotable
from wtc_core.discover.drafts.vocabulary import Vocabulary
from wtc_core.encoders.device import choose_device
from wtc_core.errors import WTCError
from wtc_core.home import cache_folder
from wtc_core.model.settings import Settings, settings_for
from wtc_core.progress import OnProgress, Progress, ignore_progress
from wtc_core.words.classes import Classes, LabelClass, as_classes, name_key
from wtc_core.words.spelling import with_forms

_FINER_PARTS = 5  # parts are as narrow as the classes of a draft with this many times as many
_FEWEST_ROWS = 3
_WHOLE_CLASS = 0.4  # a word in this share of a class's passages tells none of its parts from another


def draft_classes(
    texts: Iterable[str | None] | Corpus,
    classes: Classes = (),
    *,
    split: str | None = None,
    most: int | None = None,
    encoder: str | None = None,
    device: str = "auto",
    on_progress: OnProgress = ignore_progress,
) -> list[DraftedClass]:
    """Classes that the texts speak of, theme by theme and the largest first. Empty if no subject recurs.

    Args:
        texts: A list, a column or a `Corpus`.
        classes: Those that you have. The draft is then of what is left: the passages that none of them claims.
        split: The name of one of `classes`. The draft is then of its parts.
        most: The most classes to draft. Fewer are also broader. By default 40, 20 of what is left, or 8 parts.
        encoder: A Hugging Face encoder's name, or a folder. It is chosen by language if left out.
        device: "auto", "cpu", "cuda", "cuda:1" or "mps".
        on_progress: Called now and then with a `Progress`. Raising from it cancels the work.
    """
    known = as_classes(classes)
    if most is not None and not (isinstance(most, Integral) and 2 <= most <= limits.MAX_CLASSES):
        raise WTCError(f"The most classes to draft must be a whole number from 2 to {limits.MAX_CLASSES:,}.")
    parts_of = next((each for each in known if split is not None and name_key(each.name) == name_key(str(split))), None)
    if split is not None and parts_of is None:
        raise WTCError(f"There is no class “{split}” to split. Give it, with its words, among the classes.")
    corpus = texts if isinstance(texts, Corpus) else Corpus(texts, cache_folder("vectors"))
    settings = settings_for(encoder=encoder)
    return draft(corpus, known, parts_of, most, settings, choose_device(device), on_progress)


def draft(
    corpus: Corpus,
    known: Sequence[LabelClass],
    split: LabelClass | None,
    most: int | None,
    settings: Settings,
    device: str,
    on_progress: OnProgress,
) -> list[DraftedClass]:
    """`draft_classes`, with arguments that need no checks."""
    most = most or usual_most(known, split)
    # Of the usual pairs, the one that places single words best.
    spec = settings.encoders[-1] if corpus.language == "en" else settings.multilingual_encoders[0]
    embedder = Embedder(spec, device, corpus.cache)
    if not (corpus.reasons([spec]) == 0).any():
        return []
    sample = Sample.of(corpus, embedder, on_progress)
    on_progress(Progress("Drafting the classes", 0, 0))
    barred = [word for each in known if each != split for word in (each.name, *each.words)]
    if known:
        claimed = claims(sample, with_forms(known, sample.index), embedder)[1]
        is_open = claimed[:, known.index(split)] if split else ~np.any(claimed, axis=1)
        if not is_open.any():
            return []
        sample = sample.only(is_open)
    if split:
        shares = (sample.index.counts > 0).mean(0)
        common = [sample.index.vocabulary[token] for token in np.flatnonzero(shares > _WHOLE_CLASS)]
        barred += [word + ending for word in (*common, split.name) for ending in ("", "s")]
    vocabulary = Vocabulary.of(sample, embedder, barred)
    if vocabulary is None:
        return []
    fewest = max(_FEWEST_ROWS, np.sqrt(sample.rows_with(sample.weights > 0)) / _FEWEST_ROWS)
    groups = term_groups(vocabulary, most * _FINER_PARTS if split else most)
    groups = [terms for terms in groups if not split or vocabulary.kinds[terms[0]] == Kind.SUBJECT]
    groups = [terms for terms in groups if sample.rows_with(vocabulary.presence[:, terms].sum(1) > 0) >= fewest]
    namer = Namer(sample, vocabulary, groups[:most])
    named = _named(groups, namer, known, most)
    if not named:
        return []
    themes = (
        [split.parent or split.name] * len(named)
        if split
        else themes_of(list(named.values()), vocabulary, namer, corpus.language, len(known))
    )
    drafted = [
        DraftedClass(name, tuple(vocabulary.words[term] for term in terms), parent=theme)
        for (name, terms), theme in zip(named.items(), themes, strict=True)
    ]
    return _by_theme(_illustrated(drafted, sample, embedder, vocabulary.tokens_of[Kind.PERSON]))


def _named(groups: list[np.ndarray], namer: Namer, known: Sequence[LabelClass], most: int) -> dict[str, np.ndarray]:
    """Groups that come to one name, as "large" and "small" do, are one class. One that is known already is left out."""
    taken, named = {name_key(each.name) for each in known}, dict[str, np.ndarray]()
    for terms in groups:
        name = namer.name(terms)
        if name in named:
            named[name] = np.union1d(named[name], terms)[:MOST_WORDS]
        elif name_key(name) not in taken:
            taken.add(name_key(name))
            named[name] = terms
        if len(named) == most:
            break
    return named


def _illustrated(
    drafted: list[DraftedClass], sample: Sample, embedder: Embedder, people: set[str]
) -> list[DraftedClass]:
    cosines, claimed = claims(sample, drafted, embedder)
    is_quotable = quotable(sample, (word for each in drafted for word in each.words), people)
    sized = (
        replace(
            each,
            size=sample.rows_with(own),
            examples=tuple(varied_examples(sample, np.flatnonzero(own), near, is_quotable)),
        )
        for each, near, own in zip(drafted, cosines.T, claimed.T, strict=True)
    )
    return [each for each in sized if each.size >= _FEWEST_ROWS]


def _by_theme(drafted: list[DraftedClass]) -> list[DraftedClass]:
    sizes = Counter[str]()
    for each in drafted:
        sizes[each.parent] += each.size
    return sorted(drafted, key=lambda each: (each.parent == OTHER_TOPICS, -sizes[each.parent], each.parent, -each.size))
