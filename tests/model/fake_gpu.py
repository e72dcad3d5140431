"""A device that computes on the CPU but is as strict as CUDA and MPS. Plain fake tensors have no values to train on."""

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves, tree_map_only

DEVICE = torch.device("meta")  # the one other device that every build of torch accepts
aten = torch.ops.aten
# A GPU takes host tensors as the source of a copy, and as indices.
MAY_MIX = {aten.copy_, aten.index, aten.index_put_, aten._index_put_impl_}
WAITS = {aten._local_scalar_dense, aten.nonzero, aten.masked_select}


class OnDevice(torch.Tensor):
    __torch_function__ = torch._C._disabled_torch_function_impl

    def __new__(cls, values):
        layout = {"strides": values.stride(), "storage_offset": values.storage_offset(), "dtype": values.dtype}
        tensor = torch.Tensor._make_wrapper_subclass(cls, values.shape, device=DEVICE, **layout)
        assert values.dtype != torch.float64, "MPS has no float64"
        tensor.held = values
        return tensor

    def tolist(self):
        return self.cpu().tolist()

    @classmethod
    def __torch_dispatch__(cls, *_):
        raise AssertionError("used outside FakeGpu")


class FakeGpu(TorchDispatchMode):
    """Fails when tensors of two devices meet, and counts the times that the host would wait."""

    def __init__(self):
        super().__init__()
        self.waits = 0

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        kwargs, name = dict(kwargs or {}), function.overloadpacket
        tensors = [each for each in tree_leaves((args, kwargs)) if isinstance(each, torch.Tensor)]
        from_device = any(isinstance(each, OnDevice) for each in tensors)
        if from_device and not (name in MAY_MIX and (name is aten.copy_ or isinstance(args[0], OnDevice))):
            assert all(isinstance(each, OnDevice) or not each.dim() for each in tensors), f"{function} mixes devices"
        to_device = kwargs["device"] == DEVICE if kwargs.get("device") else from_device
        if not (from_device or to_device):
            return function(*args, **kwargs)
        assert not kwargs.get("non_blocking"), "on MPS such a copy can deliver garbage"
        self.waits += name in WAITS or not to_device
        if "device" in kwargs:
            kwargs["device"] = torch.device("cpu")
        plain_args, plain_kwargs = tree_map_only(OnDevice, lambda each: each.held, (args, kwargs))
        result = function(*plain_args, **plain_kwargs)
        if args and result is plain_args[0]:
            return args[0]
        return tree_map_only(torch.Tensor, OnDevice, result) if to_device else result
