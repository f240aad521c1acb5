"""The worker process: it reads requests on standard input, and answers on standard output.

It exits the moment its input closes, whatever it is doing, so it never outlives its parent.
"""

from __future__ import annotations

import gc
import os
import pickle
import queue
import sys
import threading
import traceback

from actorlens_codegen.execution.requests import Request

# Checking and lowering recurse over the user's code.
_STACK_BYTES = 128 << 20
_RECURSION_LIMIT = 20_000
# Garbage is collected only between runs, once nobody seems to be waiting.
_IDLE_SECONDS = 0.5


def main() -> None:
    # Nothing but the channel may write to the parent, so a stray print goes to standard error.
    answers = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    sys.setrecursionlimit(_RECURSION_LIMIT)
    gc.disable()

    requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
    threading.stack_size(_STACK_BYTES)
    threading.Thread(target=_work, args=(requests, answers), daemon=True).start()
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _work(requests: queue.SimpleQueue[Request], answers: int) -> None:
    try:
        # Imported here, so that the input is already watched during the slow part of starting.
        from actorlens_codegen.execution.channel import Channel
        from actorlens_codegen.execution.service import Service

        service = Service(Channel(os.fdopen(answers, "wb")))
        if requests.empty():
            service.rehearse()
        gc.freeze()
        while True:
            try:
                request = requests.get(timeout=_IDLE_SECONDS)
            except queue.Empty:
                gc.collect()
                request = requests.get()
            service.serve(request)
    except BaseException:
        traceback.print_exc()
        sys.stderr.flush()
        os._exit(1)


if __name__ == "__main__":
    main()
