"""HTTP as bytes, for the clients that are answered at their socket."""

import io
from dataclasses import dataclass
from http import HTTPStatus

from ..channel import Message


@dataclass
class Request:
    method: str
    url: str
    headers: dict[str, str]
    body: bytes


def _unchunked(data: bytes) -> bytes | None:
    stream, body = io.BytesIO(data), b""
    while (line := stream.readline()).endswith(b"\n"):
        size = int(line.split(b";")[0], 16)
        if size == 0:
            return body
        body += stream.read(size)
        stream.readline()
    return None


def parse(origin: str, data: bytes) -> Request | None:
    """`None` until the whole request has been written."""
    head, gap, rest = data.partition(b"\r\n\r\n")
    if not gap:
        return None
    first, *lines = head.decode("latin-1").split("\r\n")
    method, target, _ = first.split(" ")
    headers = {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in lines)}
    body = _unchunked(rest) if headers.get("transfer-encoding") == "chunked" else rest
    if body is None or len(body) < int(headers.get("content-length", 0)):
        return None
    return Request(method, origin + target if target.startswith("/") else target, headers, body)


def response(reply: Message) -> bytes:
    body = reply.get("body", "").encode()
    phrase = next((status.phrase for status in HTTPStatus if status == reply["status"]), "")
    headers = {**reply["headers"], "content-length": len(body), "connection": "close"}
    lines = [f"HTTP/1.1 {reply['status']} {phrase}", *(f"{name}: {value}" for name, value in headers.items())]
    return "\r\n".join([*lines, "", ""]).encode() + body
