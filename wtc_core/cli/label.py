"""`wtc label`: train on a file and label it."""

from argparse import Namespace
from functools import partial
from itertools import permutations

import numpy as np

from wtc_core.assistant.answering import check_count
from wtc_core.assistant.assistant import Assistant
from wtc_core.cli.arguments import TRAINING_OPTIONS
from wtc_core.cli.assisted import ask_assistant
from wtc_core.cli.console import progress_bar, show, show_table, tell
from wtc_core.cli.corpus import read_corpus
from wtc_core.cli.files import export_options, labelled, read_texts
from wtc_core.cli.findings import analysis_choices
from wtc_core.cli.given_labels import corrected_sentiments, corrections, known_labels
from wtc_core.errors import WTCError
from wtc_core.figures.colours import class_colours
from wtc_core.home import cache_folder
from wtc_core.labels.sentiment import sentiment_matrix
from wtc_core.model.evidence import Quoter
from wtc_core.project.workbook import extra_sheets
from wtc_core.stats.analysis import Analysis
from wtc_core.stats.final_labels import FinalLabels, known_scores
from wtc_core.stats.shares import shares_table
from wtc_core.tables import atomic_path, check_output, check_writable, write_table
from wtc_core.words.classes_file import read_classes


def run(arguments: Namespace) -> None:
    classes, options = read_classes(arguments.classes), export_options(arguments).for_file(arguments.output.name)
    table, column = read_texts(arguments)
    choices = analysis_choices(arguments, table, column)
    inputs = [arguments.texts, arguments.classes]
    check_output(arguments.output, inputs, table)
    if arguments.report:
        check_writable(arguments.report, inputs)
    outputs = [path.resolve() for path in (arguments.output, arguments.report, arguments.save) if path]
    if any(path.is_relative_to(other) for path, other in permutations(outputs, 2)):
        raise WTCError("The labels, the report and the model each need a place of their own.")
    assistant = None if arguments.assistant is False else Assistant.from_settings()
    if assistant and arguments.assistant is not None:
        check_count(arguments.assistant)

    # These load torch, which takes seconds, so mistakes in the files are reported first.
    from wtc_core.encoders.device import describe_device
    from wtc_core.model.classifier import WTCClassifier
    from wtc_core.model.saving import check_model_path

    if arguments.save:
        check_model_path(arguments.save)
    names = (*TRAINING_OPTIONS, "other", "strictness", "multi_label", "fine_tune", "asks_for")
    changes = {name: value for name in names if (value := getattr(arguments, name)) is not None}
    changes["sentiment"] = bool(arguments.sentiment or arguments.asks_for or arguments.sentiments_column)
    model = WTCClassifier(classes, arguments.preset, device=arguments.device, **changes)
    known = known_labels(table, arguments.known_column, model.classes_, arguments.other)
    given = corrections(table, arguments.corrections_column, model.classes_, arguments.other)
    class_names = np.array(model.classes_)
    answers = {int(row): class_names[given.chosen[row]].tolist() for row in np.flatnonzero(given.is_given)}
    tones = corrected_sentiments(table, arguments.sentiments_column, arguments.corrections_column, model.classes_)
    named = {row: {class_names[k]: tone for k, tone in own.items()} for row, own in tones.items()}

    corpus = read_corpus(table, column, arguments, None if arguments.no_cache else cache_folder("vectors"))
    encoders = " and ".join(spec.name for spec in corpus.encoders(model.settings))
    tell(f"{len(corpus):,} rows, language “{corpus.language}”. Using {encoders} on: {describe_device(model.device_)}.")
    with progress_bar() as on_progress:
        fit = partial(model.fit, corpus, corrections=answers, sentiments=named or None, on_progress=on_progress)
        fit()
        assisted = (
            ask_assistant(assistant, model, corpus, arguments.assistant, answers, on_progress) if assistant else {}
        )
        raw = (fit(assistant_answers=assisted) if assisted else model).label(corpus)
    sentiment = sentiment_matrix(tones, len(table), range(len(class_names)))
    labels = FinalLabels(raw, given.chosen, given.is_given, arguments.cut_off, given_sentiment=sentiment)
    if assisted:
        chosen = np.array([np.isin(class_names, names) for names in assisted.values()])
        labels = labels.with_assistant(np.array(list(assisted)), chosen, arguments.multi_label, bool(arguments.other))
    quoter = Quoter(model.label_classes_, model.language_)
    has_source = bool(arguments.corrections_column or assistant)
    output = labelled(table, labels, options, corpus.texts, quoter, model.settings.multi_label, has_source)
    shares = shares_table(labels.names, labels.shares())
    analysis = Analysis(labels, model.label_classes_, table, choices)
    sheets = extra_sheets(shares, {column: analysis}) if arguments.output.suffix.lower() == ".xlsx" else None
    notes = write_table(output, arguments.output, exact=arguments.exact, extra_sheets=sheets)
    if arguments.save:
        model.save(arguments.save)
    if arguments.report:
        from wtc_core.figures.report.render import ReportData, render_report

        report = ReportData(
            analysis,
            corpus.texts,
            column,
            model.language_,
            class_colours(len(labels.names), bool(model.settings.other), [each.parent for each in analysis.classes]),
            model.settings,
            model.encoders_,
            arguments.texts.name,
            corrections=len(answers),
            cautions=model.warnings_,
            with_texts=not arguments.report_without_texts,
        )
        with atomic_path(arguments.report) as temporary:
            temporary.write_text(render_report(report), encoding="utf-8")

    counts = zip(shares["class"], shares["texts"], shares["share"], strict=True)
    show_table(
        ["class", "texts", "share"],
        [[name, f"{n:,}", "" if np.isnan(share) else f"{share:.1%}"] for name, n, share in counts],
    )
    if known and (
        scores := known_scores(raw, known.chosen, known.is_given, given.is_given, model.settings.multi_label)
    ):
        show(
            f"On the {scores.texts:,} texts with a known label and no correction: accuracy "
            f"{scores.accuracy:.1%}, macro-F1 {scores.macro_f1:.1%}, micro-F1 {scores.micro_f1:.1%}."
        )
    tell(*model.warnings_, *output.notes[len(table.notes) :], *notes, f"Wrote {arguments.output}.")
