"""`letopis serve`: the web app."""

import os
import sys
from argparse import Namespace
from contextlib import suppress

from domain.errors import Refusal
from letopis.commands.arguments import Parser, archive_of
from letopis.messages import Catalogue
from letopis.printable import printable

LAST_PORT = 65535


def declare(parser: Parser) -> None:
    parser.option("--port", value="N")
    parser.option("--host", value="ADDRESS", default="127.0.0.1")
    parser.option("--token", value="TEXT")
    parser.option("--allow-host", value="NAME", action="append", default=[])
    parser.option("--no-browser", action="store_true")
    parser.add_store()


def run(arguments: Namespace, say: Catalogue) -> int:
    import threading
    import webbrowser

    from letopis.web import serving
    from letopis.web.app import create_app

    token = arguments.token or os.environ.get("LETOPIS_TOKEN") or None
    settings = serving.settings_for(arguments.host, arguments.allow_host, token, getattr(arguments, "lang", None))
    with serving.listen(arguments.host, _port(arguments.port)) as listener, archive_of(arguments, create=True) as store:
        if store.address.url.drivername == "sqlite" and not store.address.file:
            raise Refusal("serve-in-memory")
        server, address = serving.server_for(create_app(store, settings)), serving.address_on(listener)
        print(say("serve.ready", address=address, store=printable(store.address.name)), flush=True)
        if token:
            print(say("serve.guarded"), flush=True)
        elif sys.stdout.isatty() and not arguments.no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):  # the usual way to stop it
            server.run([listener])
    return 0


def _port(typed: str | None) -> int | None:
    if typed is not None and not (typed.isascii() and typed.isdigit() and len(typed) < 6 and int(typed) <= LAST_PORT):
        raise Refusal("serve-port-invalid", most=LAST_PORT)
    return None if typed is None else int(typed)
