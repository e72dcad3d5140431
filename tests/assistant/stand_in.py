"""An OpenAI-compatible server on a free loopback port. It knows the topics of `tests.tiny`, and fails on request."""

import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.tiny import TOPICS


def topic_of(text):
    return max(TOPICS, key=lambda name: len(set(text.split()) & set(TOPICS[name].split())))


def said(content):
    return 200, {}, json.dumps({"choices": [{"message": {"role": "assistant", "content": content}}]})


class StandIn(ThreadingHTTPServer):
    """`failures` maps a chat request's number, from 1, to (status, headers, body) or to "hang", "drop" or "trickle"."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.models, self.judge, self.failures, self.delay = ["toy"], topic_of, {}, 0
        self.namer = lambda material: f"All about {material['words'][0]}"
        self.requests, self.chats = [], []
        self.closing = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def texts(self):
        return [json.loads(chat["messages"][-1]["content"]).get("text") for chat in self.chats]

    def reply_to(self, chat):
        material = json.loads(chat["messages"][-1]["content"])
        fields = chat["response_format"]["json_schema"]["schema"]["properties"]
        if "description" in fields:
            name = self.namer(material)
            return said(json.dumps({"name": name, "description": f"Texts on {name}."}))
        name = self.judge(material["text"])
        return said(json.dumps({"class": name} if "class" in fields else {"classes": [name]}))

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        self._send(200, {}, json.dumps({"data": [{"id": name} for name in self.server.models]}))

    def do_POST(self):
        server, chat = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(self)
        server.chats.append(chat)
        time.sleep(server.delay)
        failure = server.failures.get(len(server.chats))
        if failure == "hang":
            server.closing.wait()
        elif failure == "trickle":
            self._send(200, {}, "")
            with suppress(OSError):
                while not server.closing.wait(0.05):
                    self.wfile.write(b" ")
        elif failure != "drop":
            self._send(*(failure or server.reply_to(chat)))

    def _send(self, status, headers, body):
        with suppress(OSError):
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body.encode())

    def log_message(self, *_):
        pass
