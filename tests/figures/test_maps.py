import numpy as np
import pytest

from tests.synthetic import embeddings_of
from wtc_core.figures import tsne


@pytest.mark.parametrize("size", [20, 300, 1200])
def test_neighbours_on_the_map_share_a_class(size):
    labels = np.arange(size) % 4
    points = tsne.layout(embeddings_of(labels))
    distances = np.linalg.norm(points[:, None] - points, axis=2) + 9 * np.eye(size)
    assert (labels[distances.argmin(1)] == labels).mean() > 0.95
    assert np.abs(points).max() == pytest.approx(1)


def test_the_same_seed_gives_the_same_map():
    vectors = embeddings_of(np.arange(60) % 3)
    assert (tsne.layout(vectors, 3) == tsne.layout(vectors, 3)).all()


@pytest.mark.parametrize("distinct", [0, 1, 2, 3, 12])
def test_few_or_repeated_vectors_get_finite_points(distinct):
    points = tsne.layout(np.repeat(np.eye(20)[:distinct], 5, axis=0))
    assert points.shape == (5 * distinct, 2)
    assert np.isfinite(points).all()
    assert (points[::5] == points[4::5]).all()


def test_raising_from_progress_cancels():
    def cancel(progress):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tsne.layout(embeddings_of(np.arange(60) % 3), 0, cancel)


def test_a_large_corpus_is_sampled():
    rows = np.arange(0, 20_000, 2)
    sample = tsne.map_sample(np.arange(20_000) % 2 == 0)
    assert len(set(sample)) == 5000
    assert set(sample) < set(rows)


@pytest.mark.parametrize(
    ("body", "is_used"),
    [("return x[:, :2] * [1, 0]", True), ("return x[:, :2] * float('nan')", False), ("os._exit(3)", False)],
)
def test_tsnecuda_is_used_only_where_it_works(tmp_path, monkeypatch, body, is_used):
    (tmp_path / "tsnecuda.py").write_text(f"import os\nclass TSNE:\n def fit_transform(self, x): {body}")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    points = tsne.layout(embeddings_of(np.arange(30) % 3))
    assert np.isfinite(points).all()
    assert points[:, 1].any() != is_used
