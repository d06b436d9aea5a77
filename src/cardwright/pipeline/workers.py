"""Drafts many files on several cores.

A worker is this module run as a program, so nothing depends on `fork` or on how the caller's script is
written. The calling process takes a share too, and takes over from any worker that fails.
"""

import gc
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO

from msgspec import msgpack

from cardwright.pipeline.drafts import FileDrafts, draft_file
from cardwright.read import Source
from cardwright.settings import Settings

Job = tuple[Source, bytes]

_MOST_PROCESSES = 8
# Costs, as the bytes of notes that could be drafted in the same time.
_START_UP_BYTES = 400_000
_PER_FILE_BYTES = 1_000


def draft_in_parallel(
    jobs: Sequence[Job], settings: Settings, meanwhile: Callable[[], object]
) -> Iterator[tuple[int, FileDrafts]]:
    """Yields each job's index and result. `meanwhile` is called while the workers start up."""
    processes = min(os.cpu_count() or 1, _MOST_PROCESSES)
    shares: list[list[int]] = [[] for _ in range(processes)]
    loads = [0] + [_START_UP_BYTES] * (processes - 1)
    for at in sorted(range(len(jobs)), key=lambda at: -len(jobs[at][1])):
        lightest = loads.index(min(loads))
        shares[lightest].append(at)
        loads[lightest] += len(jobs[at][1]) + _PER_FILE_BYTES
    with ExitStack() as stack:
        workers = [
            (share, _start(stack, [jobs[at] for at in share], settings)) for share in shares[1:] if share
        ]
        meanwhile()
        for share, worker in [(shares[0], None), *workers]:
            if worker and worker[0].wait() == 0:
                worker[1].seek(0)
                yield from zip(share, msgpack.decode(worker[1].read(), type=list[FileDrafts]), strict=True)
            else:
                yield from ((at, draft_file(*jobs[at], settings)) for at in share)


def _start(
    stack: ExitStack, jobs: list[Job], settings: Settings
) -> tuple[subprocess.Popen[bytes], IO[bytes]] | None:
    with suppress(OSError):
        task, results = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(2))  # noqa: SIM115
        task.write(msgpack.encode((settings, jobs), enc_hook=os.fspath))
        task.seek(0)
        # It must import what we did, and nothing from the working folder, which may be someone else's deck.
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-m", __name__]
        process = stack.enter_context(
            subprocess.Popen(command, stdin=task, stdout=results, stderr=subprocess.DEVNULL, env=environment)
        )
        stack.callback(process.kill)
        return process, results
    return None


def _work() -> None:
    gc.disable()
    task = sys.stdin.buffer.read()
    settings, jobs = msgpack.decode(
        task, type=tuple[Settings, list[Job]], dec_hook=lambda _, text: Path(text)
    )
    sys.stdout.buffer.write(msgpack.encode([draft_file(*job, settings) for job in jobs]))


if __name__ == "__main__":
    _work()
