"""A view runs to its end, whether or not its sender waits.

A second tap makes the browser hang up on the first request, and Django then cancels it. A POST's view would
stop at its next broadcast: after some of its writes, and before the login and the answer that the repeat
needs. Python would also log a traceback for every page that was left before it came.
"""

import asyncio
from typing import Any

from config.hosting.proxies import Scope


class FinishViews:
    """ASGI middleware. It holds back news of a disconnection until the answer has begun."""

    def __init__(self, inner: Any) -> None:
        self.inner = inner

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        answered, has_body = asyncio.Event(), False

        async def receive_patiently() -> Any:
            nonlocal has_body
            if has_body:  # All that can follow is a disconnection.
                await answered.wait()
            message = await receive()
            has_body = not message.get("more_body")
            return message

        async def send_and_note(message: Any) -> None:
            answered.set()
            await send(message)

        await self.inner(scope, receive_patiently, send_and_note)
