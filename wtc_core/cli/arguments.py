"""The command line's options. This imports nothing heavy, so that `wtc --help` is instant."""

from argparse import ArgumentParser
from pathlib import Path

# Options that go to `WTCClassifier` under the same name, with their type and help.
TRAINING_OPTIONS = {
    "encoder": (str, "a Hugging Face encoder's name, or a folder; chosen by language if left out"),
    "max_tokens": (int, "how much of each text the encoder reads"),
    "seed": (int, "the same input and seed give the same labels (default 0)"),
    "eta": (float, "strength of the Wasserstein regulariser; 0 gives WTC-ST"),
    "gamma": (float, "sharpness of the Sinkhorn kernel"),
    "epochs": (int, "epochs of self-training"),
    "learning_rate": (float, "Adam's learning rate for the network"),
}


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="wtc", description="Label texts from a few words per class. With no command, opens the app."
    )
    parser.add_argument("--port", type=int, help="the app's port")
    parser.add_argument("--no-browser", action="store_true", help="print the app's address without opening it")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")

    label = command("label", "train on a file and label it")
    _add_input(label, with_classes=True)
    _add_output(label)
    _add_training(label)
    _add_findings(label)

    predict = command("predict", "label new texts with a saved model")
    predict.add_argument("model", metavar="MODEL", type=Path, help="a folder written by `wtc label --save`")
    _add_input(predict, with_classes=False, is_for_model=True)
    _add_output(predict)
    predict.add_argument("--encoder", metavar="FOLDER", help="the model's encoder, if its folder has moved")
    predict.add_argument("--sentiment", action="store_true", help="stop unless the model gives sentiment")
    predict.add_argument("--scheduler", metavar="ADDRESS", help="share the work over this Dask cluster")

    _add_input(command("coverage", "show how well the words cover the texts"), with_classes=True)
    _add_drafting(command("themes", "draft classes from the texts"))
    _add_assistant(command("assistant", "connect a language model that you run, or show which is connected"))
    return parser


def _add_assistant(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION")
    connect = actions.add_parser("connect", help="save its address in your settings, for the app too")
    connect.add_argument("address", metavar="ADDRESS", help="of an OpenAI-compatible server: http://localhost:11434")
    connect.add_argument("--model", metavar="NAME", help="needed if the server has several")
    connect.add_argument("--ask-key", action="store_true", help="ask for the server's key, or read it from a pipe")
    connect.add_argument("--consent", metavar="HOST", help="agree to send texts to this other computer")
    connect.add_argument("--timeout", metavar="SECONDS", type=float, help="how long to wait for a reply (default 120)")
    actions.add_parser("disconnect", help="remove its address and key from your settings")
    actions.add_parser("forget", help="remove the answers that are kept so that `wtc label --assistant` can resume")


def _add_drafting(parser: ArgumentParser) -> None:
    _add_input(parser, with_classes=False)
    parser.add_argument(
        "-o", "--output", metavar="CLASSES", type=Path, required=True, help="the classes file to write: .csv or .xlsx"
    )
    parser.add_argument("--most", metavar="N", type=int, help="the most classes (default 40); fewer are broader")
    parser.add_argument("--classes", metavar="FILE", type=Path, help="your classes: adds some for what is left")
    parser.add_argument("--split", metavar="CLASS", help="draft the parts of this one of your classes instead")
    parser.add_argument("--assistant", action="store_true", help="have the connected assistant name and describe them")
    parser.add_argument("--encoder", help=TRAINING_OPTIONS["encoder"][1])
    parser.add_argument("--device", default="auto", help="auto, cpu, cuda, cuda:1, mps")
    parser.add_argument("--no-cache", action="store_true", help="keep no vectors on disk")


def _add_input(parser: ArgumentParser, with_classes: bool, is_for_model: bool = False) -> None:
    formats = "CSV, TSV, Excel, SPSS, JSON, Parquet or plain text, zipped or not"
    parser.add_argument(
        "texts",
        metavar="TEXTS",
        type=Path,
        help=f"{formats}, or a folder of such" if is_for_model else formats,
    )
    if with_classes:
        parser.add_argument(
            "--classes",
            metavar="FILE",
            type=Path,
            required=True,
            help="a table with `class` and `words` columns",
        )
        parser.add_argument("--known-column", metavar="COLUMN", help="known labels, used only for scoring")
    if not is_for_model:
        parser.add_argument(
            "--keep-boilerplate",
            metavar="WORDS",
            action="append",
            default=[],
            help="read the boilerplate that has these words, or `all`; can be repeated",
        )
    group = parser.add_argument_group("reading (each is worked out if left out)")
    group.add_argument(
        "--text-column",
        metavar="COLUMN",
        help="its name, or its number from 1" + "; by default the model's own" * is_for_model,
    )
    group.add_argument("--sheet", help="its name, or its number from 1")
    group.add_argument("--header-row", metavar="N", type=int, help="its number from 1, or 0 for none")
    group.add_argument("--separator", help="one character, `tab` or `none`")
    group.add_argument("--encoding", help="such as utf-8, cp1252 or gbk")
    group.add_argument("--yes", action="store_true", help="go on even if the column looks like ids or numbers")


def _add_output(parser: ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        type=Path,
        required=True,
        help=".csv, .tsv, .xlsx, .sav, .parquet or .jsonl",
    )
    parser.add_argument("--device", default="auto", help="auto, cpu, cuda, cuda:1, mps")
    group = parser.add_argument_group("writing")
    group.add_argument("--probabilities", action="store_true", help="add every class's probability")
    group.add_argument("--indicators", action="store_true", help="add a 0/1 column per class")
    group.add_argument("--evidence", action="store_true", help="add the passage behind each label")
    group.add_argument("--cut-off", metavar="P", type=float, default=0.0, help="write `unsure` below this confidence")
    group.add_argument("--exact", action="store_true", help="CSV for programs: no ' before formulas")


def _add_findings(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("the cross-tab in an .xlsx output, and the report")
    group.add_argument(
        "--by", metavar="COLUMN", action="append", default=[], help="compare its groups; can be repeated"
    )
    group.add_argument("--weight", metavar="COLUMN", help="each row's weight")
    group.add_argument("--count-non-answers", action="store_true", help="put non-answers in the base")
    group.add_argument("--date", metavar="COLUMN", help="add a trend to the report")
    group.add_argument("--date-order", choices=["day", "month"], help="which comes first in 03/04/2026")
    group.add_argument("--mean", metavar="COLUMN", help="add to the report each class's mean of a rating or number")


def _add_training(parser: ArgumentParser) -> None:
    parser.add_argument("--save", metavar="MODEL", type=Path, help="save the model in this folder")
    parser.add_argument("--report", metavar="FILE", type=Path, help="write a report as one HTML file")
    parser.add_argument(
        "--report-without-texts", action="store_true", help="keep every word of the texts out of the report"
    )
    group = parser.add_argument_group("training")
    group.add_argument("--preset", default="default", help="default, paper-static or paper-finetuned")
    group.add_argument("--other", metavar="NAME", help="add a class for texts that fit none")
    group.add_argument("--strictness", type=float, help="0 to 1: higher sends more texts there (default 0.5)")
    group.add_argument("--multi-label", action="store_true", help="let a text have several labels")
    group.add_argument(
        "--corrections-column", metavar="COLUMN", help="labels that win, and train the model; may be `no class`"
    )
    group.add_argument("--sentiment", action="store_true", help="call each label positive, neutral or negative")
    group.add_argument(
        "--asks-for", choices=("complaints", "praise"), help="with sentiment, a mere mention counts as this"
    )
    group.add_argument(
        "--sentiments-column", metavar="COLUMN", help="the corrections' sentiments, which win and train too"
    )
    group.add_argument(
        "--assistant",
        metavar="N",
        type=int,
        nargs="?",
        default=False,
        help="have the connected assistant answer N texts (300, or all of a small survey), and learn from them",
    )
    group.add_argument("--fine-tune", action="store_const", const=True, help="train the encoder too (slow on a CPU)")
    group.add_argument("--no-cache", action="store_true", help="keep no vectors on disk")
    for name, (kind, text) in TRAINING_OPTIONS.items():
        group.add_argument(f"--{name.replace('_', '-')}", type=kind, help=text)
