import json

import pytest
from pygls.exceptions import JsonRpcException
from support.editor import start_editor
from support.sources import actor


async def test_a_calls_file_runs_against_the_nearest_actor_of_its_name(write, tmp_path):
    for name, step in [("near", 1), ("far", 2)]:
        method = f"distributed func next(_ n: Int) -> Int {{ n + {step} }}"
        write(f"{name}/Sources/App/Shop.swift", actor(method))
    uri = (tmp_path / "near/Tests/a.calls.json").as_uri()
    calls = [{"target": "next", "args": [9007199254740993]}]

    async with start_editor(root=tmp_path) as editor:

        async def replay(**content):
            request = {"uri": uri, "text": json.dumps({"calls": calls} | content)}
            return (await editor.execute("actorlens.replay", request))["outcomes"][0]["result_text"]

        assert await replay() == "9007199254740994"
        assert await replay(sources="../../far") == "9007199254740995"
        with pytest.raises(JsonRpcException, match=r"no Swift file .* 'next' of 'Bank'"):
            await replay(actor="Bank")
        with pytest.raises(JsonRpcException, match=r"a\.calls\.json is not valid JSON"):
            await editor.execute("actorlens.replay", {"uri": uri, "text": "{"})
