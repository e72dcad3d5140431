"""`wtc coverage`: word statistics, without loading a model."""

from argparse import Namespace

from wtc_core.cli.console import show, show_table
from wtc_core.cli.corpus import read_corpus
from wtc_core.cli.files import read_texts
from wtc_core.cli.given_labels import known_labels
from wtc_core.words.classes_file import read_classes
from wtc_core.words.coverage import measure_coverage


def run(arguments: Namespace) -> None:
    classes = read_classes(arguments.classes)
    table, column = read_texts(arguments)
    known = known_labels(table, arguments.known_column, [each.name for each in classes])
    coverage = measure_coverage(read_corpus(table, column, arguments).words, classes, known.chosen if known else None)

    def counted(count: int) -> list[str]:
        return [f"{count:,}", f"{count / max(coverage.texts, 1):.1%}"]

    rows = []
    for covered in coverage.classes:
        right = [] if covered.right is None else [f"{covered.right:,}"]
        rows.append([covered.name, *counted(covered.texts), f"{covered.shared:,}", *right])
        lines = covered.words | {f"({form})": count for form, count in covered.forms.items()}
        lines |= {"(ruled out)": covered.ruled_out} if covered.ruled_out else {}
        rows += [[f"  {word}", *counted(count), "", *[""] * len(right)] for word, count in lines.items()]
    show_table(["class and words", "texts", "share", "also in another", *["right"] * (known is not None)], rows)
    show()
    show("{} of the {total:,} texts ({}) match a word.".format(*counted(coverage.matched), total=coverage.texts))
    show("{} ({}) match several classes.".format(*counted(len(coverage.contested_rows))))
    if coverage.right is not None:
        show("{} ({}) match a word of their known class.".format(*counted(coverage.right)))
    if coverage.unused_words:
        show(f"Never found: {', '.join(coverage.unused_words)}")
    for covered in coverage.classes:
        for doubt in covered.doubts:
            show(f"{covered.name}: {doubt.message}")
