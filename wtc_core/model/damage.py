"""Whether a saved model's weights are those that were saved."""

from collections.abc import Mapping
from pathlib import Path

import torch
from torch import Tensor

from wtc_core.model.files import Index, file_digest

_LARGEST = 1e13  # far above any weight, and below a third of all random bit patterns
_MOST_ZEROS_IN_A_ROW = 32
_NEVER_BLANK = ("network.E", "network.W", "featurizer.mean")
_ORTHONORMAL = ("featurizer.axes", "components")


def check_digests(folder: Path, index: Index) -> None:
    for name, digest in index["digests"].items():
        if file_digest(folder / Path(name).name) != digest:
            raise ValueError(f"{name} has changed since it was saved")


def check_plausible(tensors: Mapping[str, Tensor]) -> None:
    """For format 1, which has no digests: finds blanked and overwritten stretches, but not every changed bit."""
    for name, tensor in tensors.items():
        if not _could_be_trained(name, tensor):
            raise ValueError(f"“{name}” holds values that no training gives")


def _could_be_trained(name: str, tensor: Tensor) -> bool:
    if not (tensor.abs() < _LARGEST).all():
        return False
    if name in _NEVER_BLANK:
        is_zero, lengths = (tensor.flatten() == 0).unique_consecutive(return_counts=True)
        return bool(tensor.any() and (is_zero * lengths).max() <= _MOST_ZEROS_IN_A_ROW)
    if name in _ORTHONORMAL:
        return torch.allclose(tensor.T @ tensor, torch.eye(tensor.shape[1], dtype=tensor.dtype), atol=1e-3)
    return name != "idf" or bool((tensor >= 1).all())
