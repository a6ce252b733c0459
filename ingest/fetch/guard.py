"""For addresses that come from a web page: keeps the fetcher off this computer and its local network."""

import re
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from httpx import URL

from ingest.fetch.failure import Failure

IP = IPv4Address | IPv6Address

_NAT64 = ip_network("64:ff9b::/96")
# Reserved, though some versions of Python call them global.
_RESERVED = [ip_network(block) for block in ("192.0.0.0/24", "192.88.99.0/24", "fec0::/10", "3fff::/20")]
_NUMBER = re.compile(r"\d+|0x[0-9a-f]*")


def system_addresses(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def is_public(ip: IP) -> bool:
    """An IPv6 address that only wraps an IPv4 one is judged by that one."""
    if isinstance(ip, IPv6Address):
        ip = IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.ipv4_mapped or ip.sixtofour or ip
    return ip.is_global and not (ip.is_multicast or ip.is_reserved or any(ip in block for block in _RESERVED))


@dataclass(frozen=True, slots=True)
class Guard:
    resolve: Callable[[str, int], Sequence[str]] = system_addresses
    allows: Callable[[IP], bool] = is_public

    def vet(self, url: URL) -> list[IP]:
        """The addresses of the host, if every one of them is allowed. Raises `Failure`."""
        addresses = self._addresses(url)
        if not addresses:
            raise Failure("page-unreachable", url)
        if not all(map(self.allows, addresses)):
            raise Failure("page-private", url)
        return addresses

    def _addresses(self, url: URL) -> list[IP]:
        host = url.raw_host.decode()
        with suppress(ValueError):
            return [ip_address(host)]
        # No name ends in a number. Resolvers and proxies differ on which address 2130706433 or 0x7f.1 spells.
        if _NUMBER.fullmatch(host.rstrip(".").rpartition(".")[2]):
            raise Failure("page-private", url)
        try:
            return [
                ip_address(found) for found in self.resolve(host, url.port or (80 if url.scheme == "http" else 443))
            ]
        except OSError:
            return []


def put_on_guard(client: httpx.Client, guard: Guard) -> None:
    """Wraps the client's own transports, since httpx ignores the proxy settings of a client that is given one."""
    client._transport = _Direct(client._transport, guard)
    client._mounts = {pattern: proxy and _Proxied(proxy, guard) for pattern, proxy in client._mounts.items()}


@dataclass
class _Guarded(httpx.BaseTransport):
    inner: httpx.BaseTransport
    guard: Guard

    def close(self) -> None:
        self.inner.close()


class _Direct(_Guarded):
    """Connects to the very addresses that were vetted: a second lookup might give others."""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        *earlier, last = self.guard.vet(request.url)
        for ip in earlier:
            with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                return self.inner.handle_request(_pinned(request, ip))
        return self.inner.handle_request(_pinned(request, last))


class _Proxied(_Guarded):
    """The proxy is the user's own choice, wherever it is. It gets the name, as it may route by that."""

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        self.guard.vet(request.url)
        return self.inner.handle_request(request)


def _pinned(request: httpx.Request, ip: IP) -> httpx.Request:
    """The Host header and the certificate check keep the name."""
    headers = request.headers.copy()
    headers["Connection"] = "close"  # or another name at this address would reuse it, its certificate unchecked
    extensions = {**request.extensions, "sni_hostname": request.url.raw_host.decode()}
    return httpx.Request(request.method, request.url.copy_with(host=str(ip)), headers=headers, extensions=extensions)
