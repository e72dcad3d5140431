"""Where the assistant is. This belongs to the user's settings, and never to a project, model or report."""

import ipaddress
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import httpx2

from wtc_core.errors import WTCError
from wtc_core.home import settings_folder
from wtc_core.tables.atomic import atomic_path

DEFAULT_TIMEOUT = 120.0
EXAMPLE_ADDRESS = "http://localhost:11434"


class ConsentError(WTCError):
    def __init__(self, url: httpx2.URL) -> None:
        self.host = host_of(url)
        unencrypted = ", unencrypted" if url.scheme == "http" else ""
        self.warning = f"“{self.host}” is not this computer. Your texts and classes would be sent to it{unencrypted}."
        super().__init__(f"{self.warning} To agree, name that host as your consent (--consent {self.host}).")


@dataclass(frozen=True)
class Connection:
    """None can be made to another computer without consent, so nothing that has one needs to check."""

    address: str
    model: str = ""
    key: str = field(default="", repr=False)
    consent: str = ""  # the host to which the user agreed to send texts
    timeout: float = DEFAULT_TIMEOUT  # seconds for one reply

    def __post_init__(self) -> None:
        if not (self.is_local or self.consent.strip().lower() == self.host):
            raise ConsentError(self.url)
        if not (self.key.isascii() and self.key.isprintable()) or " " in self.key:
            raise WTCError("The key holds a space or an unusual character. Copy it again.")
        if not 0 < self.timeout <= 3600:
            raise WTCError("The timeout is a number of seconds, up to 3,600.")

    @property
    def url(self) -> httpx2.URL:
        return api_url(self.address)

    @property
    def host(self) -> str:
        return host_of(self.url)

    @property
    def is_local(self) -> bool:
        """By the address alone: looking a name up would already tell someone, and could give another answer later."""
        try:
            return self.host == "localhost" or ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return False

    @property
    def summary(self) -> str:
        return f"“{self.model}” on {'this computer' if self.is_local else self.host}"


def api_url(address: str) -> httpx2.URL:
    """The root of the API, from an address as servers print it or people type it."""
    typed = address.strip()
    try:
        url = httpx2.URL(typed if "://" in typed else f"http://{typed}")
        is_usable = url.scheme in ("http", "https") and url.host and (url.port is None or 0 < url.port < 2**16)
    except (httpx2.InvalidURL, ValueError):
        is_usable = False
    if not is_usable or any(map(str.isspace, typed)):
        raise WTCError(f"That is not a server's address. It should look like {EXAMPLE_ADDRESS}.")
    if url.userinfo or url.query or url.fragment:
        raise WTCError("Give the address without a name, a password or a “?” part. A key is given apart.")
    path = url.path.rstrip("/").removesuffix("/chat/completions").removesuffix("/models")
    # A server that listens everywhere prints 0.0.0.0, which Windows cannot connect to.
    return url.copy_with(path=f"{path or '/v1'}/", host="127.0.0.1" if url.host == "0.0.0.0" else url.host)


def host_of(url: httpx2.URL) -> str:
    """In ASCII, so that one host cannot be spelt to look like another."""
    return url.raw_host.decode()


def saved_connection() -> Connection | None:
    try:
        return Connection(**json.loads(_path().read_bytes()))
    except FileNotFoundError:
        return None
    except (OSError, ValueError, TypeError, AttributeError):
        raise WTCError("The assistant's settings cannot be read. Connect it again.") from None


def save_connection(connection: Connection) -> None:
    with atomic_path(_path()) as temporary:
        temporary.touch(mode=0o600)
        temporary.write_text(json.dumps(asdict(connection)), encoding="utf-8")


def forget_connection() -> None:
    _path().unlink(missing_ok=True)


def _path() -> Path:
    return settings_folder() / "assistant.json"
