"""Listening for a browser, and on which addresses that may be done."""

import errno
import secrets
import socket
from collections.abc import Sequence

import uvicorn
from fastapi import FastAPI

from domain.errors import Refusal
from letopis.messages import Language
from letopis.web.gate import LONGEST_TOKEN, is_loopback
from letopis.web.settings import Settings

SHORTEST_TOKEN = 16
USUAL_PORT = 8113


def settings_for(host: str, names: Sequence[str], token: str | None, language: Language | None) -> Settings:
    """Any way in from another computer needs a token: another address, or a name that a proxy forwards."""
    if token is None and (names or not is_loopback(host)):
        raise Refusal("serve-needs-token", example=secrets.token_urlsafe(24))
    if token is not None and not _is_sound(token):
        raise Refusal("serve-weak-token", least=SHORTEST_TOKEN, example=secrets.token_urlsafe(24))
    own = () if is_loopback(host) else (host, socket.gethostname(), f"{socket.gethostname()}.local")
    return Settings(token=token, names=frozenset(name.lower() for name in (*names, *own)), language=language)


def listen(host: str, port: int | None) -> socket.socket:
    """Where no port was asked for, any will do if the usual one is taken."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, USUAL_PORT if port is None else port), family=family)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise Refusal("serve-cannot-listen", host=host, cause=error.strerror or "") from error
        if port is None:
            return listen(host, 0)
        raise Refusal("serve-port-taken", port=port) from error


def address_on(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def server_for(app: FastAPI) -> uvicorn.Server:
    # No access log: addresses hold what people searched for.
    return uvicorn.Server(
        uvicorn.Config(app, log_level="warning", ws="none", lifespan="off", timeout_graceful_shutdown=3)
    )


def _is_sound(token: str) -> bool:
    """It must fit into a header."""
    return SHORTEST_TOKEN <= len(token) <= LONGEST_TOKEN and all("!" <= letter <= "~" for letter in token)
