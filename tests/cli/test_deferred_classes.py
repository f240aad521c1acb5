"""A class of the protocol that is finished late is the class that attrs would have made."""

import json
import re
import subprocess
import sys

DESCRIBE = """
import json, sys
if sys.argv[1] == "deferred":
    from actorlens_server.cli import deferred_classes
    deferred_classes.import_protocol()
import attrs
from lsprotocol import converters, types

converter = converters.get_converter()
classes = [each for each in types.ALL_TYPES_MAP.values() if isinstance(each, type)]
finished = sum("__match_args__" in vars(each) for each in classes)
edit = types.TextEdit(types.Range(types.Position(0, 1), types.Position(2, 3)), "new")
written = converter.unstructure(edit)
fields = {
    each.__name__: [
        repr((own.name, own.type, own.default, own.validator)) for own in attrs.fields(each)
    ]
    for each in classes
    if attrs.has(each)
}
uses = [repr(edit), written, converter.structure(written, types.TextEdit) == edit]
print(json.dumps({"finished": finished, "fields": fields, "uses": uses}))
"""


def described(way):
    printed = subprocess.check_output([sys.executable, "-c", DESCRIBE, way], text=True)
    return json.loads(re.sub(r" at 0x\w+", "", printed))


def test_few_are_finished_at_first_and_all_end_up_the_same():
    plain, deferred = described("plain"), described("deferred")
    assert deferred["finished"] < 10 and plain["finished"] > 500
    assert deferred["uses"] == plain["uses"]
    assert deferred["fields"] == plain["fields"]
