"""The server outlives its workers and bad messages, and no worker outlives the server."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from lsprotocol import types
from support.editor import SERVE, start_editor, until
from support.sources import actor

SHOP = actor("distributed func spin() { while true {} }", "distributed func one() -> Int { 1 }")
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")


def living_processes():
    """Each one's parent."""
    parents = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, parent, *_ = path.read_text().rpartition(")")[2].split()
            if state != "Z":
                parents[int(path.parent.name)] = int(parent)
    return parents


def workers_of(server):
    return {process for process, parent in living_processes().items() if parent == server.pid}


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def message(method, params=None, **more):
    return frame({"jsonrpc": "2.0", "method": method, "params": params, **more})


GREETING = message("initialize", {"capabilities": {}}, id="greeting")


@needs_proc
async def test_a_dead_worker_costs_one_run_and_shutdown_ends_the_others(tmp_path):
    async with start_editor(options={"timeout": 600}) as editor:
        server = editor.client._server
        uri = editor.open(tmp_path / "Shop.swift", SHOP)
        doomed = editor.start_run(uri, "spin")
        await until(lambda: workers_of(server))
        [worker] = workers_of(server)
        os.kill(worker, signal.SIGKILL)
        [answer] = await asyncio.gather(doomed, return_exceptions=True)
        assert "the worker process died" in str(answer)

        endless = editor.start_run(uri, "spin")
        assert (await editor.run(uri, "one"))["result"] == 1
        workers = workers_of(server)
        assert len(workers) == 2
    await asyncio.gather(endless, return_exceptions=True)
    assert workers.isdisjoint(living_processes())


@needs_proc
@pytest.mark.parametrize("ending", ["closed input", signal.SIGINT, "kill"])
async def test_no_worker_outlives_a_server_that_ends_abruptly(ending):
    item = {"uri": "untitled:1", "languageId": "swift", "version": 0, "text": SHOP}
    calls = {"uri": item["uri"], "calls": [{"target": "spin"}]}
    with subprocess.Popen(SERVE, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as server:
        server.stdin.write(
            message(
                "initialize", {"capabilities": {}, "initializationOptions": {"timeout": 600}}, id=0
            )
            + message("textDocument/didOpen", {"textDocument": item})
            + message(
                "workspace/executeCommand", {"command": "actorlens.run", "arguments": [calls]}, id=1
            )
        )
        server.stdin.flush()
        try:
            await until(lambda: workers_of(server))
            workers = workers_of(server)
            if ending == "closed input":
                server.stdin.close()
            else:
                server.send_signal(signal.SIGKILL if ending == "kill" else ending)
            await until(lambda: server.poll() is not None)
        finally:
            server.kill()
    await until(lambda: workers.isdisjoint(living_processes()))


def test_each_bad_request_gets_an_error_and_later_ones_are_answered():
    nowhere = {"textDocument": {"uri": "file:///no/such.swift"}}
    script = [
        message("textDocument/codeLens", nowhere, id="early"),
        GREETING,
        frame(b"{not JSON"),
        frame([1, 2]),
        message("textDocument/hover", nowhere, id="no position"),
        message("textDocument/rename", id="malformed"),
        message("actorlens/nothing", {}, id="unknown"),
        message("workspace/executeCommand", {"command": "actorlens.run"}, id="no argument"),
        message("textDocument/codeLens", nowhere, id="lenses"),
        message("shutdown", id="shutdown"),
        message("exit"),
    ]
    done = subprocess.run(SERVE, input=b"".join(script), capture_output=True, timeout=60)
    sent = [
        json.loads(each.partition(b"\r\n\r\n")[2])
        for each in done.stdout.split(b"Content-Length")[1:]
    ]
    answers = {each["id"]: each.get("error", {}).get("code") for each in sent if "id" in each}
    assert answers == {
        "early": types.ErrorCodes.ServerNotInitialized,
        "greeting": None,
        "no position": types.ErrorCodes.InvalidParams,
        "malformed": types.ErrorCodes.InvalidParams,
        "unknown": types.ErrorCodes.MethodNotFound,
        "no argument": types.LSPErrorCodes.RequestFailed,
        "lenses": None,
        "shutdown": None,
    }
    assert done.returncode == 0


async def test_bad_settings_are_named_and_ignored():
    async with start_editor(options={"module": "my app", "timeout": "soon"}) as editor:
        module, timeout = (each.message for each in editor.client.messages)
    assert "'module'" in module
    assert "'timeout'" in timeout
