import pandas as pd
import psutil
from distributed import Client, LocalCluster

from tests.tiny import tiny_texts
from wtc_core.cli import main, predict


def test_a_cluster_gives_the_same_rows_even_if_a_worker_is_killed(label, folder, monkeypatch):
    label("--save", "model")
    (folder / "in").mkdir()
    pd.DataFrame({"text": tiny_texts(seed=1)[0]}).to_parquet("in/a.parquet")
    pd.DataFrame({"text": tiny_texts(seed=2)[0]}).to_csv("in/b.csv", index=False)
    monkeypatch.setattr(predict, "_ROWS_PER_PIECE", 20)
    assert main(["predict", "model", "in", "-o", "alone"]) == 0

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster, set_as_default=False) as client:
        victims, labelled = [cluster.workers[0].pid], predict.labelled

        def kill_at_the_first_piece(*arguments):
            if victims:
                psutil.Process(victims.pop()).kill()
            return labelled(*arguments)

        client.wait_for_workers(2)
        monkeypatch.setattr(predict, "labelled", kill_at_the_first_piece)
        assert main(["predict", "model", "in", "-o", "shared", "--scheduler", cluster.scheduler_address]) == 0
    assert not victims
    assert pd.read_parquet("shared/a.parquet").equals(pd.read_parquet("alone/a.parquet"))
    assert len(pd.read_csv("shared/b.csv")) == 280
    assert (folder / "shared/b.csv").read_bytes() == (folder / "alone/b.csv").read_bytes()
