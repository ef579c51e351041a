"""Keeps a process off every network but loopback."""

import functools
import ipaddress
import socket
import sys

_SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
_LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}


def check_host(host):
    if isinstance(host, bytes | bytearray):
        host = host.decode("ascii", "replace")
    try:
        allowed = host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        allowed = False
    if not allowed:
        # Printed too, since the caller may swallow the error and retry.
        print(f"standin: refused {host!r}", file=sys.stderr, flush=True)
        raise PermissionError(f"The stand-in allows only loopback, not {host!r}")


def check_address(address):
    # A path is a unix socket, and None means the peer that was checked on connecting.
    if isinstance(address, tuple):
        check_host(address[0])


def audit(event, args):
    if event in _SENDS:
        check_address(args[1])
    elif event in _LOOKUPS:
        if args[0] is not None:
            check_host(args[0])
    elif event == "socket.getnameinfo":
        check_address(args[0])


def checked(method):
    @functools.wraps(method)
    def call(self, *args):
        check_address(args[-1] if args else None)
        return method(self, *args)

    return call


def install():
    sys.addaudithook(audit)
    # These resolve a name before they raise their audit event.
    for name in ("connect", "connect_ex", "sendto"):
        setattr(socket.socket, name, checked(getattr(socket.socket, name)))
    # These reach the network from C, where no audit event is raised.
    for name in ("aiodns", "uvloop"):
        sys.modules[name] = None
