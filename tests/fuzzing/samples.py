"""The texts from which fuzzing starts."""

import json
import re

from support.programs import CASES


def samples(target):
    if target == "identifiers":
        answers = "".join(path.read_text("utf-8") for path in sorted(CASES.glob("abi/*.json")))
        return [json.loads(each) for each in re.findall(r'"\$s[^"]+"', answers)]
    if target == "arguments":
        texts = [path.read_text("utf-8") for path in sorted(CASES.glob("run/*.calls.json"))]
        calls = (call for text in texts for call in json.loads(text)["calls"][:1])
        return texts + [json.dumps(call.get("args", [])) for call in calls]
    paths = (*CASES.glob("check/*.swift"), *CASES.glob("run/*.swift"))
    return [path.read_text("utf-8")[:1500] for path in sorted(paths)]
