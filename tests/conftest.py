import os

import pytest
from hypothesis import settings

import wtc_core  # noqa: F401  (before torch, for its thread settings)
from tests.tiny import write_tiny_encoder

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Keeps the tests out of the user's own projects and caches."""
    folder = tmp_path_factory.mktemp("home")
    os.environ["WTC_HOME"] = str(folder)
    return folder


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The folder of an encoder that needs no download and tells the topics of `tests.tiny` apart."""
    return str(write_tiny_encoder(tmp_path_factory.mktemp("encoders") / "tiny"))


def pytest_runtest_setup(item):
    if item.get_closest_marker("gpu"):
        import torch

        if not torch.cuda.is_available():
            pytest.skip("needs a CUDA device")
