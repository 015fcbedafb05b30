"""The site's socket, and the addresses that reach it."""

import errno
import ipaddress
import socket

import ifaddr
from django.core.exceptions import ImproperlyConfigured


def listen(host: str, port: int) -> socket.socket:
    """Claims the port before the slow part of set-up, so a taken one is reported at once."""
    if not 0 <= port <= 65535:
        raise ImproperlyConfigured(f"--port must be between 1 and 65535, not {port}.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        reasons = {
            errno.EADDRINUSE: f"Port {port} is already in use. Stop what uses it, or add --port {port + 1}.",
            errno.EACCES: f"Port {port} needs administrator rights. Choose one above 1023 with --port.",
        }
        other = f"{host} is not an address of this computer. --host 0.0.0.0 serves on all of them."
        raise ImproperlyConfigured(reasons.get(error.errno or 0, other)) from error


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def site_urls(listener: socket.socket) -> list[str]:
    """The address for this computer, then those for other devices."""
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if ipaddress.ip_address(host).is_unspecified:
        found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        others = [ip for ip in found if isinstance(ip, str) and not ip.startswith(("127.", "169.254."))]
        hosts = ["::1" if ":" in host else "127.0.0.1", *others]
    return [f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}" for host in hosts]
