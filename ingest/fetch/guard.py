"""For addresses that come from a web page: keeps the fetcher off this computer and its local network."""

import socket
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address

IP = IPv4Address | IPv6Address


def system_addresses(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def is_public(ip: IP) -> bool:
    return ip.is_global


@dataclass(frozen=True, slots=True)
class Guard:
    resolve: Callable[[str, int], Sequence[str]] = system_addresses
    allows: Callable[[IP], bool] = is_public
