import numpy as np

from wtc_core.labels.predictions import Predictions
from wtc_core.stats.final_labels import FinalLabels


def members_of(labels, names):
    """Rows x names, from labels such as "A", "A|B" or ""."""
    return np.array([[name in label.split("|") for name in names] for label in labels], bool)


def predictions_of(labels, names):
    chosen = members_of(labels, names)
    probabilities = np.where(chosen, 0.9, 0.1 / len(names)) * chosen.any(1, keepdims=True)
    return Predictions(list(names), probabilities, chosen, probabilities.max(1))


def noisy_model(shares, accuracy, size, seed=0):
    """True classes, and a model's labels of about this accuracy, both as rows x classes."""
    random = np.random.default_rng(seed)
    truth = random.choice(len(shares), size, p=shares)
    given = np.where(random.random(size) < accuracy, truth, random.integers(len(shares), size=size))
    return np.eye(len(shares), dtype=bool)[truth], np.eye(len(shares), dtype=bool)[given]


def embeddings_of(labels, seed=0):
    """Unit vectors that cluster by label."""
    random = np.random.default_rng(seed)
    names, places = np.unique(labels, return_inverse=True)
    vectors = random.normal(size=(len(names), 40))[places] + 0.5 * random.normal(size=(len(labels), 40))
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float16)


def labels_of(chosen, names=None, **arrays):
    """As a model would give them, with no corrections. A row with a reason has no label."""
    names = list(names or (f"class {k}" for k in range(chosen.shape[1])))
    is_read = np.broadcast_to(arrays.get("reasons", 0) == 0, len(chosen))[:, None]
    return FinalLabels.of(
        Predictions(names, (0.1 + 0.8 * chosen) * is_read, chosen & is_read, np.ones(len(chosen)), **arrays)
    )
