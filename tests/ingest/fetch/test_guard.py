"""The web app's guard. 127.0.0.1 plays the public internet, and 127.0.0.2 the local network."""

import socket
import ssl
from ipaddress import ip_address

import pytest
import trustme
from httpx import URL

from domain.errors import Refusal
from ingest.fetch.guard import Guard, is_public
from ingest.fetch.scrape import fetch
from ingest.read import read_thread
from letopis.messages import catalogue
from tests.web import EVERY_POST, PHPBB, Reply, dvach_thread, guard_for, moved

PUBLIC, PRIVATE = "127.0.0.1", "127.0.0.2"
NOT_PUBLIC_V4 = (
    "127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1 100.127.255.255 "
    "0.0.0.0 0.1.2.3 224.0.0.1 239.1.1.1 240.0.0.1 255.255.255.255 192.0.0.100 192.0.2.1 198.18.0.1"
)
NOT_PUBLIC_V6 = ":: ::1 fe80::1%eth0 fc00::1 fd12::1 fec0::1 ff02::1 ff0e::1 ::7f00:1 64:ff9b:1::1 2001::1 4000::1"


def forms_of(text):
    """An IPv4 address, and that address mapped, in 6to4 and in NAT64."""
    digits = ip_address(text).packed.hex(":", 2)
    return [ip_address(form) for form in (text, f"::ffff:{text}", f"2002:{digits}::1", f"64:ff9b::{text}")]


@pytest.mark.parametrize("text", NOT_PUBLIC_V4.split())
def test_a_local_or_reserved_address_is_not_public_in_any_form(text):
    assert [ip for ip in forms_of(text) if is_public(ip)] == []


@pytest.mark.parametrize("text", NOT_PUBLIC_V6.split())
def test_a_local_or_reserved_ipv6_address_is_not_public(text):
    assert not is_public(ip_address(text))


def test_the_neighbours_of_private_ranges_are_public():
    addresses = [ip for text in ("11.0.0.1", "172.32.0.1", "100.128.0.1") for ip in forms_of(text)]
    assert all(map(is_public, [*addresses, ip_address("2a00::1")]))


@pytest.mark.parametrize("host", ["2130706433", "0x7f.1", "0X7F000001", "127.1", "0177.1", "127.0.0.1.", "0", "[::1]"])
def test_an_oddly_spelt_address_is_refused_whatever_the_resolver_says(host):
    with pytest.raises(Refusal) as refusal:
        Guard(resolve=lambda host, port: ["11.0.0.1"]).vet(URL(f"http://{host}/"))
    assert refusal.value.key == "page-private"


@pytest.fixture
def serve(serve, monkeypatch):
    """Even under a broken guard, nothing is looked up and only the test's own servers are dialled."""
    own, look_up = set(), socket.getaddrinfo

    def only_own(host, port, *rest, **named):
        assert (host, port) in own
        return look_up(host, port, *rest, **named)

    def start(**how):
        server = serve(**how)
        own.add(server.server_address)
        return server

    monkeypatch.setattr(socket, "getaddrinfo", only_own)
    return start


@pytest.fixture
def intranet(site, serve):
    """At the site's own port, so that only the address tells them apart."""
    try:
        server = serve(host=PRIVATE, port=site.server_port)
    except OSError:
        pytest.skip("this system has one loopback address")
    server.routes = PHPBB.routes()
    return server


def resolving(resolve):
    return Guard(resolve=lambda host, port: resolve(host), allows=lambda ip: str(ip) == PUBLIC)


def www_is_private():
    return resolving(lambda host: [PRIVATE if host.startswith("www.") else PUBLIC])


def copy_of(url, guard):
    return fetch(url, read=read_thread, guard=guard)


def refusal_of(url, guard):
    with pytest.raises(Refusal) as refusal:
        copy_of(url, guard)
    return refusal.value


def test_a_public_thread_is_fetched_whole_under_its_name(site):
    site.routes = PHPBB.routes()
    site.routes[PHPBB.first] = Reply(PHPBB.page(1), headers={"Set-Cookie": "seen=1"})
    copy = copy_of(site.named_url + PHPBB.first, guard_for(site))
    assert list(copy.posts) == EVERY_POST
    assert all(document.url.startswith(site.named_url) for document in copy.documents)
    assert {headers["Host"] for headers in site.headers} == {f"forum.example:{site.server_port}"}
    assert site.headers[-1]["Cookie"] == "seen=1"


@pytest.mark.parametrize("path", [PHPBB.first, "/b/res/70.html", "/t/duel/7"])
def test_this_computer_gets_no_request_not_even_for_json(site, path):
    refusal = refusal_of(site.url + path, Guard())
    assert (refusal.key, site.asked) == ("page-private", [])
    for language in ("en", "ru"):
        for kind in ("errors", "gaps"):
            assert site.url in catalogue(language)(f"{kind}.page-private", **refusal.values)


@pytest.mark.parametrize("scheme", ["ftp", "file", "gopher"])
def test_only_http_is_taken(site, scheme):
    assert (refusal_of(site.named_url.replace("http", scheme), guard_for(site)).key, site.asked) == (
        "address-invalid",
        [],
    )


@pytest.mark.parametrize("answer", [[PRIVATE], [PUBLIC, PRIVATE], [PRIVATE, PUBLIC]])
@pytest.mark.parametrize("host", ["forum.example", "forum.example."])
def test_a_name_with_any_private_address_is_refused(site, intranet, host, answer):
    refusal = refusal_of(f"http://{host}:{site.server_port}{PHPBB.first}", resolving(lambda host: answer))
    assert (refusal.key, site.asked, intranet.asked) == ("page-private", [], [])


def test_a_name_that_does_not_resolve_is_unreachable(site):
    def unknown(host):
        raise socket.gaierror

    assert refusal_of(site.named_url, resolving(unknown)).key == "page-unreachable"


def test_a_redirect_to_a_private_address_is_not_followed(site, intranet):
    site.routes["/name"] = moved(site.named_url.replace("//", "//www.") + PHPBB.first)
    site.routes["/number"] = moved(intranet.url + PHPBB.first)
    keys = [refusal_of(site.named_url + path, www_is_private()).key for path in ("/name", "/number")]
    assert (keys, intranet.asked) == (["page-private", "page-elsewhere"], [])


def test_a_pager_link_to_a_private_address_is_a_gap(site, intranet):
    link = site.named_url.replace("//", "//www.") + PHPBB.address(2)
    site.routes[PHPBB.first] = PHPBB.page(1, PHPBB.bar.format(f'<strong>1</strong> <a href="{link}">2</a>'))
    copy = copy_of(site.named_url + PHPBB.first, www_is_private())
    assert ([gap.reason for gap in copy.gaps], intranet.asked) == (["page-private"], [])


def test_a_name_that_turns_private_is_followed_no_further(site, intranet):
    site.routes = PHPBB.routes()
    answers = iter([PUBLIC])
    copy = copy_of(site.named_url + PHPBB.first, resolving(lambda host: [next(answers, PRIVATE)]))
    assert (site.asked, intranet.asked) == ([PHPBB.first], [])
    assert [gap.reason for gap in copy.gaps] == ["page-private"]


def test_the_next_address_is_tried_when_one_is_down(site, intranet):
    site.routes["/t"] = dvach_thread()
    intranet.shutdown()
    intranet.socket.shutdown(socket.SHUT_RDWR)  # the port stays ours, and takes no connection
    guard = Guard(resolve=lambda host, port: [PRIVATE, PUBLIC], allows=lambda ip: True)
    assert len(copy_of(site.named_url + "/t", guard).documents) == 1


def test_the_certificate_is_checked_against_the_name(serve, monkeypatch, tmp_path):
    authority, tls, greeted = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    authority.issue_cert("forum.example", PUBLIC).configure_cert(tls)
    tls.sni_callback = lambda connection, name, context: greeted.append(name)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    site = serve(tls=tls)
    other = f"https://www.forum.example:{site.server_port}/t"
    site.routes["/moved"] = moved(other)
    refusal = refusal_of(f"https://forum.example:{site.server_port}/moved", resolving(lambda host: [PUBLIC]))
    assert (refusal.key, site.asked) == ("page-certificate", ["/moved"])
    assert greeted == ["forum.example", "www.forum.example"]


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "ALL_PROXY"])
def test_a_local_proxy_gets_public_names_and_no_others(site, intranet, monkeypatch, variable):
    intranet.routes[site.named_url + "/t"] = dvach_thread()
    monkeypatch.setenv(variable, intranet.url)
    copy_of(site.named_url + "/t", www_is_private())
    assert refusal_of(site.named_url.replace("//", "//www."), www_is_private()).key == "page-private"
    assert (intranet.asked, site.asked) == ([site.named_url + "/t"], [])


def test_a_name_that_skips_the_proxy_is_still_pinned(site, intranet, monkeypatch):
    site.routes["/t"] = dvach_thread()
    monkeypatch.setenv("HTTP_PROXY", intranet.url)
    monkeypatch.setenv("NO_PROXY", "forum.example")
    copy_of(site.named_url + "/t", guard_for(site))
    assert (site.asked, intranet.asked) == (["/t"], [])
