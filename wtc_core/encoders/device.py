"""Where the arithmetic runs."""

from functools import cache

from wtc_core.errors import WTCError


@cache
def choose_device(wanted: str = "auto") -> str:
    """CUDA, else Apple's MPS, else the CPU, unless one is asked for by name."""
    if wanted == "cpu":
        return wanted
    import torch

    present = [f"cuda:{number}" for number in range(torch.cuda.device_count())]
    present += ["mps"] * torch.backends.mps.is_available() + ["cpu"]
    device = {"auto": present[0], "cuda": "cuda:0"}.get(wanted, wanted)
    if device not in present:
        raise WTCError(f"There is no device “{wanted}” here. Choose from: auto, {', '.join(present)}.")
    return device


def describe_device(device: str) -> str:
    if not device.startswith("cuda"):
        return {"cpu": "CPU", "mps": "Apple GPU"}[device]
    import torch

    return torch.cuda.get_device_name(device)
