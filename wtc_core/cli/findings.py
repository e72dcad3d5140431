"""The options of `wtc label` that say what its cross-tab and its report compare."""

from argparse import Namespace

from wtc_core.errors import WTCError
from wtc_core.stats.analysis import AnalysisChoices
from wtc_core.stats.columns import column_kinds, read_column, read_dates, read_weights
from wtc_core.stats.groups import MOST_GROUPS
from wtc_core.tables import AmbiguousDatesError, Table, find_column


def analysis_choices(arguments: Namespace, table: Table, text_column: str) -> AnalysisChoices:
    """Raises now what the analysis would raise after training."""
    if (arguments.by or arguments.weight) and not (arguments.report or arguments.output.suffix.lower() == ".xlsx"):
        raise WTCError("--by and --weight are for a cross-tab. End the output's name with .xlsx, or add --report.")
    if (arguments.date or arguments.mean) and not arguments.report:
        raise WTCError("--date and --mean are for the report. Add --report FILE.")
    by = tuple(find_column(table, name) for name in arguments.by)
    weight, date, number = (
        find_column(table, name) if name else "" for name in (arguments.weight, arguments.date, arguments.mean)
    )
    for name in by:
        if name == text_column:
            raise WTCError(f"“{name}” holds the texts. Give --by a column of groups, such as regions.")
        if name in column_kinds(table).dates and len(read_column(table, name).values) > MOST_GROUPS:
            raise WTCError(f"“{name}” holds dates. Give it to --date, with --report, for a trend.")
    if weight:
        read_weights(table, weight)
    day_first = {"day": True, "month": False}.get(arguments.date_order)
    try:
        if date and read_dates(table, date, day_first) is None:
            raise WTCError(f"The column “{date}” does not hold dates.")
    except AmbiguousDatesError:
        raise WTCError(f"Which comes first in the dates of “{date}”? Add --date-order day, or month.") from None
    if number and read_column(table, number).scores() is None:
        raise WTCError(f"The column “{number}” holds neither numbers nor a rating scale.")
    return AnalysisChoices(by, {}, weight, arguments.count_non_answers, date, day_first, number=number)
