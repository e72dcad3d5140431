"""Where the arithmetic runs, and how the devices differ."""

import warnings
from functools import cache
from typing import TYPE_CHECKING

from wtc_core.errors import WTCError

if TYPE_CHECKING:
    import torch

_passed_over: dict[str, str] = {}  # the cards that "auto" could not use, and why


@cache
def choose_device(wanted: str = "auto") -> str:
    """CUDA, else Apple's MPS, else the CPU, unless one is asked for. Named as its tensors name it: "mps:0"."""
    if wanted == "cpu":
        return wanted
    import torch

    present = [f"cuda:{number}" for number in range(torch.cuda.device_count())]
    present += ["mps:0"] * torch.backends.mps.is_available() + ["cpu"]
    if wanted == "auto":
        for device in present:
            if not (fault := _fault(device)):
                return device
            _passed_over[device] = fault
    device = f"{wanted}:0" if wanted in ("cuda", "mps") else wanted
    if device not in present:
        raise WTCError(f"There is no device “{wanted}” here. Choose from: auto, {', '.join(present)}.")
    if fault := _fault(device):
        raise WTCError(f"{_explain(device, fault)} Or choose the device “cpu”.")
    return device


def describe_device(device: str) -> str:
    if not device.startswith("cuda"):
        return "CPU" if device == "cpu" else "Apple GPU"
    import torch

    return torch.cuda.get_device_name(device)


def device_cautions(device: str) -> list[str]:
    """Why the CPU does the work on a computer with a GPU."""
    return [f"The CPU was used. {_explain(*each)}" for each in _passed_over.items()][:1] if device == "cpu" else []


def send(tensor: "torch.Tensor", device: "torch.device") -> "torch.Tensor":
    """Without a wait on CUDA alone: MPS can read the source after it has been freed."""
    return tensor.to(device, non_blocking=device.type == "cuda")


def is_out_of_memory(error: RuntimeError) -> bool:
    """MPS raises a plain RuntimeError, as do CUDA's own libraries."""
    import torch

    signs = ("out of memory", "Invalid buffer size", "_ALLOC_FAILED")
    return isinstance(error, torch.OutOfMemoryError) or any(sign in str(error) for sign in signs)


def _fault(device: str) -> str | None:
    """Torch also counts a card whose driver is too old, or that it has no code for. Only using it tells."""
    import torch

    try:
        with warnings.catch_warnings(action="ignore"):
            ones = torch.ones(2, 2, device=device)
            (ones @ ones).sum().item()
    except Exception as error:  # among them RuntimeError, AssertionError and torch's deferred errors
        return str(error).strip().partition("\n")[0].partition(". ")[0].rstrip(".") or type(error).__name__
    return None


def _explain(device: str, fault: str) -> str:
    remedy = "Update its driver, or install a build of torch that suits it" if "cuda" in device else "Update macOS"
    return f"The GPU “{device}” cannot be used ({fault}). {remedy}."
