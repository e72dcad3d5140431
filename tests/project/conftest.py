import pytest

from tests.project.helpers import tiny_project, train


@pytest.fixture
def project(tiny_encoder):
    """Not trained yet. Its classes have the ids 0 to 3: Sport, Money, Food, Space."""
    return tiny_project(tiny_encoder)


@pytest.fixture
def trained(project):
    train(project)
    return project
