"""A model hub on loopback, for the real client to download from. It has one model."""

import hashlib
import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

NAME, COMMIT = "someone/encoder", "1" * 40


class FakeHub(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.commit, self.requests, self.refusal = files, COMMIT, [], None
        self.address = f"http://127.0.0.1:{self.server_port}"

    def downloaded(self):
        return [path.partition(f"{self.commit}/")[2] for verb, path, _ in self.requests if verb == "GET file"]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, path = self.server, unquote(urlsplit(self.path).path)
        is_file = "/resolve/" in path
        hub.requests.append((self.command + " file" * is_file, path, self.headers["User-Agent"]))
        if refusal := hub.refusal or (NAME not in path and "RepoNotFound"):
            return self._send(403 if refusal == "GatedRepo" else 404, b"{}", {"X-Error-Code": refusal})
        if is_file:
            content = hub.files.get(path.partition("/resolve/")[2].partition("/")[2])
            if content is None:
                return self._send(404, b"", {"X-Error-Code": "EntryNotFound"})
            return self._send(200, content, {"ETag": f'"{_id(content)}"'})
        tree = [{"type": "file", "path": name, "size": len(data), "oid": _id(data)} for name, data in hub.files.items()]
        return self._send(200, json.dumps(tree if "/tree/" in path else {"id": NAME, "sha": hub.commit}).encode(), {})

    def do_HEAD(self):
        self.do_GET()

    def _send(self, status, content, headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(content), "X-Repo-Commit": self.server.commit}).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    def log_message(self, *_):
        pass


def _id(content):
    return hashlib.sha1(content).hexdigest()
