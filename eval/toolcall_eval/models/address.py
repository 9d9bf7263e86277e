"""Where a server is and how to get there: its URL, its credentials and the proxy between."""

from __future__ import annotations

import base64
import ipaddress
import os
import ssl
import urllib.request
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import urllib3

from toolcall_eval.models.protocol import ModelUnusable
from toolcall_metrics import InputError


@dataclass(frozen=True, slots=True)
class Address:
    """A base URL, taken apart so that what may be shown is separate from what may not."""

    origin: str
    path: str
    loopback: bool
    query: str = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)

    def __str__(self) -> str:
        return self.origin + self.path

    def target(self, path: str) -> str:
        return f"{path}?{self.query}" if self.query else path

    def redact(self, text: str, shortest: int = 4) -> str:
        """The text without credentials, which servers are apt to quote."""
        for secret in self.secrets:
            if len(secret) >= shortest:
                text = text.replace(secret, "[hidden]")
        return text


def read_address(url: str, key: str) -> Address:
    """A user and password in the URL are sent as basic authentication, in place of the key."""
    try:
        parts = urlsplit(url.strip())
        host, _ = parts.hostname, parts.port
        urllib3.util.parse_url(url.strip())
    except ValueError:
        host = None
    if not host or parts.scheme not in ("http", "https"):
        # The URL is not quoted: where its password ends is unknown.
        raise InputError("the base URL can't be read; write it as http://localhost:8080/v1 or https://HOST/v1")
    if not (key.isascii() and key.isprintable()):
        raise InputError("OPENAI_API_KEY has a line break or another character that no key has")
    headers = {"Content-Type": "application/json", "Accept": "application/json", "User-Agent": "toolcall-eval"}
    secrets = [key, *(value for _, value in parse_qsl(parts.query))]
    if parts.username or parts.password:
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        headers["Authorization"] = _basic(user, password)
        secrets += [password or user, parts.password or "", headers["Authorization"].removeprefix("Basic ")]
    elif key:
        headers["Authorization"] = f"Bearer {key}"
    return Address(
        origin=f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}",
        path=parts.path.rstrip("/").removesuffix("/chat/completions"),
        loopback=_is_loopback(host),
        query=parts.query,
        headers=headers,
        secrets=tuple(sorted(filter(None, secrets), key=len, reverse=True)),
    )


def connections_to(address: Address, size: int) -> urllib3.PoolManager:
    """A pool that goes through the proxy of the environment, unless the server is on this machine or in NO_PROXY."""
    scheme, _, host = address.origin.partition("://")
    settings: dict[str, Any] = {"maxsize": size}
    if scheme == "https":
        settings["ssl_context"] = _trust()
    proxies = {} if address.loopback else urllib.request.getproxies()
    proxy = proxies.get(scheme) or proxies.get("all")
    if not proxy or urllib.request.proxy_bypass(host):
        return urllib3.PoolManager(**settings)
    try:
        parts = urlsplit(proxy if "://" in proxy else f"http://{proxy}")
        if parts.username:
            login = _basic(unquote(parts.username), unquote(parts.password or ""))
            settings["proxy_headers"] = {"Proxy-Authorization": login}
        return urllib3.ProxyManager(f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}", **settings)
    except ValueError:
        raise ModelUnusable(
            f"the proxy in {scheme.upper()}_PROXY or ALL_PROXY is not an http:// or https:// address; "
            f"correct it, or add {host} to NO_PROXY"
        ) from None


def _basic(user: str, password: str) -> str:
    return "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()


def _is_loopback(host: str) -> bool:
    try:
        number = ipaddress.ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return number.is_loopback or number.is_unspecified


def _trust() -> ssl.SSLContext:
    context = ssl.create_default_context()
    if not os.environ.get("SSL_CERT_FILE"):
        import certifi

        # Python's own macOS builds come with no certificates.
        context.load_verify_locations(certifi.where())
    return context
