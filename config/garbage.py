"""Garbage collection in short pauses.

Python collects when allocations outrun frees. A busy server frees as fast as it allocates, so its young
objects pile up uncounted, and the collection that comes at last stalls every room.
"""

import asyncio
import gc
import sys

SECONDS_BETWEEN_YOUNG = 0.1
YOUNG_BETWEEN_CHECKS = 100
GROWTH_BEFORE_FULL = 1.25


async def collect_steadily() -> None:
    gc.freeze()  # What is loaded by now lives for good, so no collection need look through it.
    gc.disable()
    in_use = sys.getallocatedblocks()
    while True:
        for _ in range(YOUNG_BETWEEN_CHECKS):
            await asyncio.sleep(SECONDS_BETWEEN_YOUNG)
            gc.collect(1)
        if sys.getallocatedblocks() > in_use * GROWTH_BEFORE_FULL:
            gc.collect()
            in_use = sys.getallocatedblocks()
