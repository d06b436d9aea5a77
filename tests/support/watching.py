"""`watch` in a thread of its own, as an author's editor and browser meet it."""

import http.client
import json
import queue
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit
from urllib.request import urlopen

from cardwright import watch


class Session:
    def __init__(self, folder, events):
        self.folder = folder
        self.events = events
        events.get(timeout=60)
        self.address = events.get(timeout=60)

    def save(self, text, name="cards.md"):
        """As editors do, by renaming. Gives the build's result or its errors."""
        (self.folder / ".saving").write_text(text, encoding="utf-8")
        return self.rename(".saving", name)

    def rename(self, old, new):
        (self.folder / old).replace(self.folder / new)
        return self.events.get(timeout=60)

    def ask(self, path):
        with urlopen(self.address + path) as response:
            return json.load(response)

    def get(self, path, body=None, **headers):
        connection = http.client.HTTPConnection(urlsplit(self.address).netloc)
        connection.request("POST" if body else "GET", path, body, headers)
        with connection.getresponse() as response:
            return response.status


@contextmanager
def watching(folder):
    events, stop = queue.Queue(), threading.Event()
    options = {"on_serving": events.put, "on_build": events.put, "stop": stop}
    thread = threading.Thread(target=watch, args=(folder, folder.parent / "build"), kwargs=options)
    thread.start()
    try:
        yield Session(folder, events)
    finally:
        stop.set()
        thread.join()
