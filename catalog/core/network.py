"""This machine's addresses and sockets. Nothing here sends anything anywhere."""

import ipaddress
import re
import socket
import sys
from contextlib import suppress

import psutil

_OPEN_FILES = 16_384
_VIRTUAL = re.compile(
    r"docker|br-|bridge|veth|virbr|vmnet|vmware|vbox|virtualbox|u?tun|tap|wg|tailscale|zt|lxc|lxd",
    re.IGNORECASE,
)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")


def lan_addresses() -> list[str]:
    """The likeliest for a phone to reach comes first: not a container's bridge, or a VPN."""
    working = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name, ipaddress.IPv4Address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in working and each.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (bool(_VIRTUAL.match(pair[0])), not pair[1].is_private))
    return [str(ip) for _, ip in found if not ip.is_loopback and not ip.is_link_local]


def most_sockets() -> int:
    """What `select()` holds on Windows. Elsewhere, the open files allowed, less some for files."""
    if sys.platform == "win32":
        return 512
    import resource

    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return min(max(soft, _wanted_files()) - 64, 1_000_000)


def _wanted_files() -> int:
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    return _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)


def allow_many_sockets() -> None:
    """A process starts with room for 256 files on macOS, and often 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _wanted_files()
        if 0 <= soft < wanted:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
