"""`manage.py`, but at SIGUSR1 it prints how many of a socket's parts are in memory, garbage included."""

import gc
import signal

from config.cli import main

PARTS = {"Socket", "Outbox", "RoomConsumer", "HTTPChannel"}


def count(*_):
    print(sum(type(each).__name__ in PARTS for each in gc.get_objects()), "parts", flush=True)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, count)
    main()
