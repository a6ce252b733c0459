"""Running the web app, and using it as a browser without scripts would."""

import time
from contextlib import ExitStack, contextmanager
from threading import Thread

import httpx
from bs4 import BeautifulSoup

from ingest.fetch.guard import Guard
from letopis.store.address import address_of
from letopis.store.archive import Archive
from letopis.web import serving as server_side
from letopis.web.app import create_app
from letopis.web.settings import Settings


def _no_names(host, port):
    raise OSError("no name resolves in a test")


# Whatever a test forgets, the app fetches nothing unless it is given a guard for the test's own server.
CLOSED = Guard(resolve=_no_names, allows=lambda address: False)


class Site(httpx.Client):
    def page(self, address, **query):
        answer = self.get(address, params=query or None)
        assert answer.status_code == 200, answer.text[-1500:]
        return soup(answer)

    def submit(self, text="", files=(), **fields):
        """The first page's form, followed until the work is over."""
        parts = [(name, (None, value)) for name, value in {"text": text, **fields}.items()]
        return self.waited(self.post("/threads", files=[*parts, *(("files", file) for file in files)]))

    def add(self, text, **fields):
        """Gives the address of the thread's report."""
        answer = self.submit(text, **fields)
        assert answer.status_code == 200, problem(answer)
        return answer.url.path

    def waited(self, answer):
        while soup(answer).select("[data-running]"):
            time.sleep(0.1)
            answer = self.get(answer.url)
        return answer

    def press(self, button, **typed):
        """Sends a button's form with what stands in it, and what is `typed` over that."""
        form = button.find_parent("form")
        fields = {}
        for field in form.select("input[name], textarea[name], select[name]"):
            if field.name == "select":
                fields[field["name"]] = (field.select_one("[selected]") or field.option)["value"]
            elif field.get("type") not in ("checkbox", "radio") or field.has_attr("checked"):
                fields[field["name"]] = field.get("value", field.text)
        fields |= {button["name"]: button["value"]} if button.get("name") else {}
        if form.get("method") == "post":
            return self.waited(self.post(form["action"], data=fields | typed))
        return self.get(form["action"], params=fields | typed)


def soup(answer):
    return BeautifulSoup(answer.text, "lxml")


def hp(report):
    return {row.bdi.text: row.select(".number")[0].text for row in report.select(".outcome tr:has(bdi)")}


def problem(answer):
    return soup(answer).select_one("#problem").text


@contextmanager
def serving(default_db):
    with ExitStack() as stack:

        def start(db=default_db, guard=CLOSED, **settings):
            archive = stack.enter_context(Archive(address_of(db), create=True))
            listener = stack.enter_context(server_side.listen("127.0.0.1", 0))
            address = server_side.address_on(listener)
            server = server_side.server_for(create_app(archive, Settings(guard=guard, **settings)))
            thread = Thread(target=server.run, args=([listener],), daemon=True)
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            return stack.enter_context(Site(base_url=address, follow_redirects=True, trust_env=False, timeout=120))

        yield start
