import os

import pytest

from domain.cast import Cast
from domain.errors import Refusal
from ingest.fetch import scrape
from ingest.fetch.pace import Pace
from letopis.messages import catalogue
from letopis.sources import capture
from letopis.wording import gaps
from tests.web import Clock, Server


@pytest.fixture
def serve(monkeypatch):
    """Starts servers. No proxy of this machine is used, and no wait is real."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    clock, servers = Clock(), []
    monkeypatch.setattr(scrape, "PACE", Pace(clock.now, clock.sleep))

    def start(**how):
        servers.append(Server(clock, **how))
        return servers[-1]

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def site(serve):
    return serve()


@pytest.fixture
def fetched(site):
    def fetch(path, cookies=None):
        thread = capture([site.url + path], Cast(), None, cookies).thread(Cast())
        for language in ("en", "ru"):  # every gap can be put into words
            gaps(thread, catalogue(language))
        return thread

    return fetch


@pytest.fixture
def refused(fetched):
    """The English message of a fetch that is refused."""

    def refuse(path, cookies=None):
        with pytest.raises(Refusal) as refusal:
            fetched(path, cookies)
        return catalogue("en")(f"errors.{refusal.value.key}", **refusal.value.values)

    return refuse
