"""The real app on a real socket, as `letopis serve` runs it."""

import pytest

from tests.letopis.web.served import serving


@pytest.fixture
def serve(tmp_path):
    """Starts the app with these `Settings`, on `db` or else a new file, and gives a client for it."""
    with serving(tmp_path / "web.db") as start:
        yield start


@pytest.fixture
def site(serve):
    return serve(language="en")
