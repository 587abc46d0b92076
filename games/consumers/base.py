from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer


class Line(Protocol):
    """A socket as `serve` offers it, in the scope's extensions. Using it spares a frame a dozen calls."""

    listener: Callable[[str], None] | None

    def write_text(self, text: str) -> None: ...


class PromptConsumer(AsyncWebsocketConsumer):
    """A consumer with no task, queue or thread between it and its socket."""

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if self.channel_layer_alias:
            await super().__call__(scope, receive, send)
            return
        # With only the socket to listen to, Channels' task for each message is not needed.
        self.scope, self.base_send = scope, send
        with suppress(StopConsumer):
            while True:
                await self.dispatch(await receive())

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels would first wait on the shared database thread, so any slow query would delay this."""
        await getattr(self, get_handler_name(message))(message)

    async def websocket_disconnect(self, message: dict[str, Any]) -> None:
        """Channels would end by waiting on that thread, to close connections that are closed already."""
        for group in self.groups:
            await self.channel_layer.group_discard(group, self.channel_name)
        await self.disconnect(message["code"])
        raise StopConsumer

    def send_now(self, message: dict[str, Any]) -> None:
        """Daphne buffers what it is sent and never waits, so its coroutine ends at the first step."""
        try:
            self.base_send(message).send(None)
        except StopIteration:
            return
        raise RuntimeError("Live tables need a server whose send never waits, such as Daphne.")
