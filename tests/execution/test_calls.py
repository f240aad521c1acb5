import pytest

from actorlens_codegen.execution.calls import Call, Calls, parse_calls, read_calls
from actorlens_codegen.execution.errors import RunError


def test_reads_every_key():
    text = """{"actor": "Cache<Int>", "init": {"limit": [1]},
               "calls": [{"target": "a"},
                         {"target": "b(_:)", "types": {"T": "Int"}, "args": ["é"]}]}"""
    assert read_calls("\ufeff" + text) == Calls(
        (Call("a"), Call("b(_:)", ('"\\u00e9"',), {"T": "Int"})), "Cache<Int>", {"limit": "[1]"}
    )


def test_numbers_keep_their_text():
    numbers = ("-0", "1.0", "1e400", "0.10000000000000000001", "18446744073709551615", "9" * 5000)
    calls = read_calls(f'{{"calls": [{{"target": "f", "args": [{", ".join(numbers)}]}}]}}')
    assert calls.calls[0].arguments == numbers


def test_arguments_may_come_as_json_text():
    calls = parse_calls({"init": '{"a": 1.50}', "calls": [{"target": "f", "args": "[1.0, {}]"}]})
    assert (calls.initializer, calls.calls[0].arguments) == ({"a": "1.50"}, ("1.0", "{}"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"calls": [\n  }', "x.json is not valid JSON: expecting value (line 2, column 3)"),
        ("", "x.json is not valid JSON"),
        ("[" * 100_000, "x.json is nested too deeply"),
        ("[]", "x.json: the top level must be an object, not an array"),
        ("{}", "'calls' is missing"),
        ('{"calls": []}', "'calls' is empty"),
        ('{"calls": {}}', "calls must be an array, not an object"),
        ('{"calls": [{"target": "f"}, 3]}', "calls[1] must be an object, not a number"),
        ('{"calls": [{}]}', "calls[0] has no 'target'"),
        ('{"calls": [{"target": null}]}', "calls[0].target must be a string, not null"),
        ('{"calls": [{"target": "f", "arg": []}]}', "calls[0] has the unknown key 'arg'"),
        ('{"calls": [{"target": "f", "args": 5}]}', "calls[0].args must be an array"),
        ('{"calls": [{"target": "f", "args": [NaN]}]}', "JSON has no NaN"),
        ('{"calls": [{"target": "f", "types": {"T": 1}}]}', "calls[0].types.T must be a string"),
        ('{"calls": [{"target": "f"}], "init": []}', "init must be an object"),
        ('{"calls": [{"target": "f"}], "actor": " "}', "actor is empty"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_names_its_place(text, message):
    with pytest.raises(RunError) as raised:
        read_calls(text, "x.json")
    assert message in str(raised.value)
