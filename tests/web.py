"""A real web server on loopback, a clock that only pretends to wait, and the pages of invented threads."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from threading import Thread
from urllib.parse import unquote

from ingest.fetch.guard import Guard

DUEL = [
    (name, f"{deed} Атака: 1d20 = {3 + 3 * turn}<br>HP {hp - turn}/{hp}")
    for turn in range(6)
    for name, deed, hp in (("Агата", "Рублю Тихона саблей.", 12), ("Тихон", "Бью Агату топором.", 14))
]
PAGES = 6
EVERY_POST = [str(number) for number in range(1, len(DUEL) + 1)]


@dataclass
class Clock:
    seconds: float = 0

    def now(self):
        return self.seconds

    def sleep(self, seconds):
        self.seconds += seconds


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)


def moved(address):
    return Reply(status=302, headers={"Location": address})


class Server(ThreadingHTTPServer):
    """A route is a page, a `Reply`, a function of the handler, or a list of these, of which the last repeats."""

    def __init__(self, clock, host="127.0.0.1", port=0, tls=None):
        super().__init__((host, port), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.clock = clock
        self.url = f"http://{host}:{self.server_port}"
        self.named_url = f"http://forum.example:{self.server_port}"  # under `guard_for`
        self.routes = {}
        self.asked, self.times, self.headers = [], [], []
        Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()


def guard_for(server):
    """Under it `server.named_url` reaches the server, whose address passes for a public one. No other name resolves."""
    host, port = server.server_address
    known = {("forum.example", port): [host]}
    return Guard(resolve=lambda *asked: known.get(asked, []), allows=lambda ip: ip == ip_address(host))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        path = unquote(self.path)
        self.server.asked.append(path)
        self.server.times.append(self.server.clock.now())
        self.server.headers.append(self.headers)
        reply = self.server.routes.get(path, Reply("Nothing here", 404))
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        if callable(reply):
            reply(self)
        else:
            self.answer(reply if isinstance(reply, Reply) else Reply(reply))

    def answer(self, reply):
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.send_response_only(reply.status)
        for name, value in {"Content-Length": str(len(body)), **reply.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def handle(self):
        with suppress(ConnectionError):  # the client may hang up on a page that is too large
            super().handle()


@dataclass
class Forum:
    """Six pages of two posts. As on real forums, the pager shows only the ends and the neighbours."""

    first: str
    later: str
    frame: str
    bar: str
    current: str
    post: str

    def address(self, page):
        return self.later.format(page=page, start=2 * (page - 1)) if page > 1 else self.first

    def pager(self, page):
        shown = sorted({1, page - 1, page, page + 1, PAGES} - {0, PAGES + 1})
        links = (self.current.format(n) if n == page else f'<a href="{self.address(n)}">{n}</a>' for n in shown)
        return self.bar.format(" ".join(links))

    def page(self, page, pager=None):
        posts = (self.post.format(id=n, name=DUEL[n - 1][0], text=DUEL[n - 1][1]) for n in (2 * page - 1, 2 * page))
        return self.frame.format((self.pager(page) if pager is None else pager) + "".join(posts))

    def routes(self):
        return {self.address(page): self.page(page) for page in range(1, PAGES + 1)}


PLAIN = "<html><body>{}</body></html>"
PHPBB = Forum(
    "/viewtopic.php?t=7",
    "/viewtopic.php?t=7&start={start}",
    '<html><body id="phpbb">{}</body></html>',
    '<div class="pagination">{}</div>',
    "<strong>{}</strong>",
    '<div class="post" id="p{id}"><p class="author"><a class="username">{name}</a></p>'
    '<div class="content">{text}</div></div>',
)
FORUMS = {
    "phpbb": PHPBB,
    "xenforo": Forum(
        "/threads/дуэль.7/",
        "/threads/дуэль.7/page-{page}",
        '<html id="XF"><body>{}</body></html>',
        '<div class="pageNav">{}</div>',
        '<b class="pageNav-page--current">{}</b>',
        '<article class="message message--post" data-content="post-{id}" id="js-post-{id}" data-author="{name}">'
        '<div class="message-body"><div class="bbWrapper">{text}</div></div></article>',
    ),
    "punbb": Forum(
        "/viewtopic.php?id=6",
        "/viewtopic.php?id=6&p={page}",
        '<html><body><div id="pun-viewtopic">{}</div></body></html>',
        '<div class="pagelink">{}</div>',
        "<strong>{}</strong>",
        '<div class="post" id="p{id}"><li class="pa-author"><a>{name}</a></li>'
        '<div class="post-content">{text}</div></div>',
    ),
    "invision": Forum(
        "/topic/7-duel/",
        "/topic/7-duel/page/{page}/",
        PLAIN,
        '<ul class="ipsPagination">{}<li class="ipsPagination_inactive"><a rel="next" href="/x">Next</a></li></ul>',
        '<li class="ipsPagination_active">{}</li>',
        '<article class="ipsComment" id="elComment_{id}"><h3 class="cAuthorPane_author">{name}</h3>'
        '<div data-role="commentContent">{text}</div></article>',
    ),
    "vbulletin 3": Forum(
        "/showthread.php?t=7",
        "/showthread.php?t=7&page={page}",
        PLAIN,
        '<div class="pagenav"><table><tr>{}</tr></table></div>',
        '<td class="alt2"><strong>{}</strong></td>',
        '<table id="post{id}"><tr><td><a class="bigusername">{name}</a>'
        '<div id="post_message_{id}">{text}</div></td></tr></table>',
    ),
    "vbulletin 5": Forum(
        "/forum/games/7-duel",
        "/forum/games/7-duel/page{page}",
        PLAIN,
        '<div class="pagenav"><a rel="next"></a><input class="js-pagenum"><span class="pagetotal">6</span></div>',
        "",
        '<li class="b-post"><a class="anchor" id="post{id}"></a><div class="author"><strong>{name}</strong></div>'
        '<div class="js-post__content-text">{text}</div></li>',
    ),
    "paizo": Forum(
        "/campaigns/Duel/gameplay",
        "/campaigns/Duel/gameplay&page={page}",
        "<html><head><title>paizo.com</title></head><body>{}</body></html>",
        "<p>{}</p>",
        "<b>{}</b>",
        '<div class="post"><a name="{id}"></a><a href="/people/{name}">{name}</a>'
        '<div class="post-contents">{text}</div></div>',
    ),
}


def dvach_thread():
    posts = [{"num": 70 + n, "parent": 70 if n else 0, "name": "Аноним", "comment": f"Ход {n}"} for n in range(3)]
    return json.dumps({"threads": [{"posts": posts}]})


def discourse_posts(numbers, total=0, post_type=1):
    posts = [
        {"id": 100 + n, "post_number": n, "username": "mira", "cooked": f"<p>Move {n}</p>", "post_type": post_type}
        for n in numbers
    ]
    return json.dumps({"id": 7, "post_stream": {"posts": posts, "stream": list(range(101, 101 + total))}})
