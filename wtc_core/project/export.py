"""The user's table with its labels, and the sheet of shares that goes with it."""

import numpy as np
import pandas as pd

from wtc_core.errors import WTCError
from wtc_core.project.batches import Batch
from wtc_core.project.label_columns import ExportOptions, label_columns
from wtc_core.project.labels import Labels
from wtc_core.project.project import Project
from wtc_core.project.samples import pooled_sample, scopes
from wtc_core.project.views import quoter
from wtc_core.stats.shares import class_shares, shares_table
from wtc_core.tables import Table, table_bytes


def export_table(
    project: Project,
    labels: Labels,
    options: ExportOptions,
    batch: Batch | None = None,
    most: int | None = None,
) -> Table:
    """All batches or one, in order. `most` cuts it short, for a preview."""
    rows = project.batches.rows()
    table, span = (rows.batch_table(batch), batch.rows) if batch else (rows.table, range(len(rows)))
    if most is not None:
        table, span = table.take(range(len(span[:most]))), span[:most]
    part = slice(span.start, span.stop)
    columns = label_columns(
        labels.final.take(part), options, rows.texts[part], quoter(project, labels), labels.is_corrected[part]
    )
    if batch is None and len(rows.batches) > 1:
        columns["source_file"] = np.array([each.name for each in rows.batches], object)[rows.batch_of_row[part] - 1]
    return table.with_columns(columns)


def shares_sheet(project: Project, labels: Labels, batch: Batch | None = None) -> pd.DataFrame:
    """Of all rows and, if there are several batches, of each."""
    wanted = [scope for scope in scopes(project) if batch is None or scope.rows == batch.rows]
    sample = pooled_sample(project, labels)
    parts = []
    for scope in wanted:
        shares = class_shares(labels.raw.chosen, scope.members(labels), sample)
        parts.append(shares_table(labels.names, shares, scope.reasons(labels)))
        if len(wanted) > 1:
            parts[-1].insert(0, "rows", scope.name)
    return pd.concat(parts, ignore_index=True)


def export_bytes(
    project: Project,
    suffix: str,
    options: ExportOptions,
    batch: Batch | None = None,
    run_id: int | None = None,
    exact: bool = False,
) -> bytes:
    """A file of the run in use, or of the one named, with every correction that is saved by now."""
    labels = project.labels(project.runs.get(run_id) if run_id else None)
    if labels is None:
        raise WTCError("There are no labels yet. Train first.")
    sheets = {"Shares": shares_sheet(project, labels, batch)} if suffix == ".xlsx" else None
    return table_bytes(export_table(project, labels, options, batch), suffix, exact=exact, extra_sheets=sheets)
