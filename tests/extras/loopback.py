"""Stand-ins for Wikipedia, Tavily and an OpenAI-compatible model, served over HTTP on loopback."""

import json
import os
import socket
import ssl
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

OPENAI_KEY = "sk-loopback-0123456789"
TAVILY_KEY = "tvly-loopback-0123456789"
CONTACT = "student@school.example"
SERVICES = {
    "/w/api.php": "wikipedia",
    "/search": "tavily",
    "/v1/chat/completions": "model",
    "/v1/responses": "responses",
}
SETTINGS = ("OPENAI_", "TAVILY_", "WIKIPEDIA_", "LANGSMITH_", "LANGCHAIN_")

tls_context = cache(ssl.create_default_context)  # httpx reads every certificate for each request


@dataclass
class Request:
    service: str
    headers: dict  # names in lower case
    data: dict  # the JSON body of a POST, or the query of a GET


def completion(content, finish_reason="stop", **message):
    """A chat completion, in the shape that OpenAI's API gives it."""
    message = {"role": "assistant", "content": content, **message}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    return 200, {"id": "c1", "object": "chat.completion", "model": "m", "choices": [choice]}


def cut_response(text):
    """A reply of OpenAI's Responses API that ran out of tokens, in its reasoning or its text."""
    output = [{"type": "reasoning", "id": "r1", "summary": []}]
    if text:
        content = [{"type": "output_text", "text": text, "annotations": []}]
        output.append({"type": "message", "id": "m1", "role": "assistant", "content": content})
    ending = {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
    return 200, {"id": "resp_1", "object": "response", "model": "m", "output": output, **ending}


def wiki_page(title, index):
    url = f"https://wiki.example/{title}"
    return {"title": title, "index": index, "fullurl": url, "extract": f"All about {title}."}


def closed_port_url():
    """An address on loopback where nothing listens."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"http://127.0.0.1:{listener.getsockname()[1]}"


class Services(ThreadingHTTPServer):
    """Set `replies[service]` to (status, body), or to a function from a Request to that."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests = []
        self.closing = threading.Event()
        tide = {"title": "Tides", "url": "https://sea.example/", "content": "Twice a day."}
        self.replies = {
            # MediaWiki lists pages in no order of rank.
            "wikipedia": (200, {"query": {"pages": [wiki_page("Sun", 2), wiki_page("Moon", 1)]}}),
            "tavily": (200, {"results": [{**tide, "score": 0.9}]}),
            "model": completion("The Moon pulls the sea [2]."),
        }

    def sent_to(self, service):
        return [request for request in self.requests if request.service == service]

    def stay_silent(self, request):
        """A reply that comes only when the test is over."""
        self.closing.wait(timeout=20)
        return 500, ""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(dict(parse_qsl(urlsplit(self.path).query)))

    def do_POST(self):
        self.answer(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    def answer(self, data):
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(SERVICES[urlsplit(self.path).path], headers, data)
        self.server.requests.append(request)
        reply = self.server.replies[request.service]
        status, body = reply(request) if callable(reply) else reply
        is_text = isinstance(body, str)
        content = (body if is_text else json.dumps(body)).encode()
        with suppress(ConnectionError):  # a client that timed out has left
            self.send_response(status)
            self.send_header("Content-Type", "text/html" if is_text else "application/json")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *args):
        pass


@contextmanager
def serve(monkeypatch):
    """Start the services, and point the environment at them and at nothing else."""
    with Services() as server:
        url = f"http://127.0.0.1:{server.server_port}"
        for name in list(os.environ):
            if name.startswith(SETTINGS) or name.upper().endswith("_PROXY"):
                monkeypatch.delenv(name)
        for name, value in {
            "OPENAI_BASE_URL": f"{url}/v1",
            "OPENAI_API_KEY": OPENAI_KEY,
            "TAVILY_BASE_URL": url,
            "TAVILY_API_KEY": TAVILY_KEY,
            "WIKIPEDIA_API_URL": f"{url}/w/api.php",
            "WIKIPEDIA_CONTACT": CONTACT,
            "NO_PROXY": "127.0.0.1",  # macOS and Windows also have proxies outside the environment
        }.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(ssl, "create_default_context", tls_context)
        threading.Thread(target=server.serve_forever, args=[0.001], daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
