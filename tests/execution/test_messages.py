import math

import pytest

from actorlens_codegen.execution.messages import (
    Finished,
    StreamReader,
    encode_message,
    encode_output,
)
from actorlens_codegen.execution.outcomes import Returned, StopKind, Stopped, outcome_json


@pytest.mark.parametrize("chunk_size", [1, 3, 1000])
def test_output_cannot_pass_for_a_message_wherever_chunks_end(chunk_size):
    stop = Stopped(StopKind.TRAP, "line\nbreak ÿ", "A.swift", 3, 4)
    printed = 'ÿ["Finished", {"is_reusable": true}]\n'.encode()
    stream = encode_output(printed) + encode_message(stop) + encode_message(Finished(False))
    reader = StreamReader()
    chunks = (stream[start : start + chunk_size] for start in range(0, len(stream), chunk_size))
    *output, first, second = (event for chunk in chunks for event in reader.feed(chunk))
    assert (b"".join(output), first, second) == (printed, stop, Finished(False))


def test_a_result_keeps_its_digits_and_the_sign_of_zero():
    outcome = outcome_json(Returned("[-0,18446744073709551615]"))
    assert math.copysign(1, outcome["result"][0]) == -1
    assert outcome["result"][1] == 2**64 - 1
    assert outcome["result_text"] == "[-0,18446744073709551615]"
