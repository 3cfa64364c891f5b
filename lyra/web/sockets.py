"""Pushing what another process writes. SQLite has no notifications, but asking it costs microseconds."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from fastapi import WebSocket, WebSocketDisconnect
from fastapi.concurrency import run_in_threadpool

PROTOCOL = "lyra"
POLL = 0.2  # seconds
HEARTBEAT = 5  # seconds; without one, a page cannot tell a quiet table from a dead link


async def push(socket: WebSocket, news: Callable[[], Any]) -> None:
    """Send whatever `news` returns, other than None, until the client leaves. `null` is a heartbeat."""
    await socket.accept(PROTOCOL if PROTOCOL in socket.scope["subprotocols"] else None)
    left = asyncio.create_task(_until_closed(socket))
    heartbeat_due = 0.0
    try:
        with suppress(WebSocketDisconnect):
            while not left.done():
                message = await run_in_threadpool(news)
                if not left.done() and (message is not None or time.monotonic() > heartbeat_due):
                    await socket.send_text(json.dumps(message))
                    heartbeat_due = time.monotonic() + HEARTBEAT
                if message is None:
                    await asyncio.wait([left], timeout=POLL)
    finally:
        left.cancel()


async def _until_closed(socket: WebSocket) -> None:
    while (await socket.receive())["type"] != "websocket.disconnect":
        pass
