import pytest

from tests.upgrades import store


@pytest.fixture(params=store.versions(), ids=lambda folder: folder.name)
def version(request):
    """The folder that a release has stored."""
    return request.param
