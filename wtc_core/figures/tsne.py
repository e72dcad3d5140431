"""Feature vectors to points on a map."""

import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from wtc_core.discover.geometry import principal_components
from wtc_core.discover.sampling import at_most
from wtc_core.progress import OnProgress, Progress, ignore_progress

MOST_POINTS = 5_000
_STAGE = "Drawing the map"
_FEWEST_FOR_TSNE = 12
_NEIGHBOURS = 15
_EARLY_STEPS, _STEPS, _REPORT_EVERY = 100, 250, 10
_CUDA_SECONDS = 60
_CUDA_PROGRAM = (
    "import sys, numpy, tsnecuda;numpy.save(sys.argv[1], tsnecuda.TSNE().fit_transform(numpy.load(sys.argv[1])))"
)


def map_sample(filled: np.ndarray) -> np.ndarray:
    """The rows that a map shows, given whether each row has a text: the same ones every time."""
    return at_most(np.flatnonzero(filled), MOST_POINTS)


def layout(vectors: np.ndarray, seed: int = 0, on_progress: OnProgress = ignore_progress) -> np.ndarray:
    """A point per vector, within -1 to 1. Equal vectors get the same point."""
    places: dict[bytes, int] = {}
    place_of_row = np.array([places.setdefault(vector.tobytes(), len(places)) for vector in vectors], int)
    if len(places) < 2:
        return np.zeros((len(vectors), 2), np.float32)
    reduced = principal_components(vectors[np.unique(place_of_row, return_index=True)[1]], 50)
    points = np.pad(reduced, ((0, 0), (0, 1)))[:, :2]
    if len(reduced) >= _FEWEST_FOR_TSNE:
        on_gpu = _with_tsnecuda(reduced, on_progress) if find_spec("tsnecuda") else None
        points = _with_opentsne(reduced, points, seed, on_progress) if on_gpu is None else on_gpu
    points = points - (points.max(0) + points.min(0)) / 2
    return (points / max(np.abs(points).max(), 1e-12)).astype(np.float32)[place_of_row]


def _with_tsnecuda(vectors: np.ndarray, on_progress: OnProgress) -> np.ndarray | None:
    """Nothing if it fails. It runs in a child, because a CUDA error inside it ends the process."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "points.npy")
        np.save(path, vectors)
        command = [sys.executable, "-c", _CUDA_PROGRAM, str(path)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as child:
            try:
                for second in range(_CUDA_SECONDS):
                    on_progress(Progress(_STAGE, second, _CUDA_SECONDS))
                    try:
                        child.wait(1)
                        break
                    except subprocess.TimeoutExpired:
                        continue
            finally:
                child.kill()
        points = None if child.returncode else np.load(path)
    return points if points is not None and np.isfinite(points).all() else None


def _with_opentsne(vectors: np.ndarray, start: np.ndarray, seed: int, on_progress: OnProgress) -> np.ndarray:
    from openTSNE import TSNEEmbedding, affinity, nearest_neighbors
    from sklearn.neighbors import NearestNeighbors

    done = 0

    def report(*_: object) -> None:
        nonlocal done
        done += _REPORT_EVERY
        on_progress(Progress(_STAGE, done, _EARLY_STEPS + _STEPS))

    # Equal weights on a few exact neighbours give much the map of a perplexity of 30, at far less cost.
    count = min(_NEIGHBOURS, len(vectors) // 3)
    neighbours = NearestNeighbors(n_neighbors=count).fit(vectors).kneighbors(return_distance=False)
    graph = nearest_neighbors.PrecomputedNeighbors(neighbours, np.ones(neighbours.shape))
    jitter = np.random.default_rng(seed).normal(0, 1e-6, start.shape)
    points = TSNEEmbedding(
        start.astype(float) * 1e-4 / max(start[:, 0].std(), 1e-12) + jitter,
        affinity.Uniform(knn_index=graph, k_neighbors=count, symmetrize="mean"),
        # A grid half as fine as the library's own is several times faster, and the map looks the same.
        negative_gradient_method="fft" if len(vectors) > 1_000 else "bh",
        min_num_intervals=20,
        ints_in_interval=2,
    )
    for steps, exaggeration in ((_EARLY_STEPS, min(12, len(vectors) / count / 3)), (_STEPS, 1.0)):
        points.optimize(
            steps,
            exaggeration=exaggeration,
            inplace=True,
            callbacks=report,
            callbacks_every_iters=_REPORT_EVERY,
        )
    return np.asarray(points)
