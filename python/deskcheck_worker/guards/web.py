"""Answers urllib, requests, httpx and aiohttp from the contract's `backend`."""

import asyncio
import io
import socket
from collections.abc import Callable
from typing import Any

from ..channel import Channel, Message
from .wire import Request, parse, response


class Web:
    def __init__(self, channel: Channel, place: Callable[[], Message | None]) -> None:
        self.channel = channel
        self.place = place
        self._servers: set[asyncio.Task[None]] = set()
        # What to do to each module once it has been imported.
        self.patches: dict[str, Callable[[Any], None]] = {
            "http.client": self._patch_connections,
            "urllib3.connection": self._patch_connections,
            "httpx": self._patch_httpx,
            "aiohttp.connector": self._patch_aiohttp,
        }

    def passes(self, method: str, url: str) -> bool:
        """Whether a request is for an allowed address, and no entry answers it."""
        return self.channel.ask("passes", method=method, url=url).get("value") is True

    def reply(self, request: Request) -> Message:
        sent = {"method": request.method, "url": request.url, "headers": request.headers}
        reply = self.channel.ask("request", **sent, body=request.body.decode(errors="replace"), at=self.place())
        if "error" in reply:
            raise ConnectionError(reply["error"])
        return reply

    def _patch_connections(self, module: Any) -> None:
        def patch(owner: Any, scheme: str) -> None:
            real = owner.connect

            def connect(connection: Any) -> None:
                if isinstance(connection.sock, _Socket):
                    return real(connection)
                connection.sock = _Socket(self, connection, scheme, real)
                connection.is_verified = True

            owner.connect = connect

        patch(module.HTTPConnection, "http")
        if hasattr(module, "HTTPSConnection"):
            patch(module.HTTPSConnection, "https")

    def _patch_httpx(self, httpx: Any) -> None:
        real, real_async = httpx.HTTPTransport.handle_request, httpx.AsyncHTTPTransport.handle_async_request

        def answer(request: Any, body: bytes) -> Any:
            try:
                reply = self.reply(Request(request.method, str(request.url), dict(request.headers), body))
            except ConnectionError as error:
                raise httpx.ConnectError(str(error), request=request) from None
            stream = httpx.ByteStream(reply.get("body", "").encode())
            return httpx.Response(reply["status"], headers=reply["headers"], stream=stream)

        def handle(transport: Any, request: Any) -> Any:
            if self.passes(request.method, str(request.url)):
                return real(transport, request)
            return answer(request, request.read())

        async def handle_async(transport: Any, request: Any) -> Any:
            if self.passes(request.method, str(request.url)):
                return await real_async(transport, request)
            return answer(request, await request.aread())

        httpx.HTTPTransport.handle_request = handle
        httpx.AsyncHTTPTransport.handle_async_request = handle_async

    def _patch_aiohttp(self, module: Any) -> None:
        real = module.TCPConnector._create_connection

        async def connect(connector: Any, request: Any, *rest: Any, **named: Any) -> Any:
            if self.passes(request.method, str(request.url)):
                return await real(connector, request, *rest, **named)
            loop = asyncio.get_running_loop()
            client, server = socket.socketpair()
            self._servers.add(loop.create_task(self._serve(server, str(request.url.origin()))))
            factory: Callable[[], asyncio.Protocol] = connector._factory
            return (await loop.create_connection(factory, sock=client))[1]

        module.TCPConnector._create_connection = connect

    async def _serve(self, server: socket.socket, origin: str) -> None:
        loop, data = asyncio.get_running_loop(), b""
        with server:
            server.setblocking(False)
            while chunk := await loop.sock_recv(server, 65536):
                data += chunk
                if request := parse(origin, data):
                    return await loop.sock_sendall(server, response(self.reply(request)))


class _Socket:
    """Collects one request of `http.client`, on which urllib and requests are built."""

    def __init__(self, web: Web, connection: Any, scheme: str, connect: Callable[[Any], None]) -> None:
        self._web, self._connection, self._connect = web, connection, connect
        host = f"[{connection.host}]" if ":" in connection.host else connection.host
        self._origin = f"{scheme}://{host}:{connection.port}"
        self._data = b""

    def sendall(self, data: bytes) -> None:
        self._data += data

    def makefile(self, *args: Any, **named: Any) -> Any:
        request = parse(self._origin, self._data)
        if request is None:
            raise ConnectionError("The request is not complete")
        if not self._web.passes(request.method, request.url):
            return io.BufferedReader(io.BytesIO(response(self._web.reply(request))))
        self._connect(self._connection)
        self._connection.sock.sendall(self._data)
        return self._connection.sock.makefile(*args, **named)

    def _ignore(self, *_: object) -> None:
        pass

    close = settimeout = setsockopt = shutdown = _ignore
