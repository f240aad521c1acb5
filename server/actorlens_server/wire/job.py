"""Prints the lock text of a folder or a revision, for the server, which must not wait for it.

Its one argument is JSON. Status 2 means that standard error holds a message for the user.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path

from actorlens_analysis.wire.contract import Options
from actorlens_analysis.wire.lock import lock_text
from actorlens_server.wire.baselines import Reading, contract_at, contract_in
from actorlens_server.wire.errors import BaselineError
from actorlens_server.wire.git import Revision


def command(origin: Path | Revision, root: Path, reading: Reading) -> list[str]:
    place = [origin.repository, origin.commit] if isinstance(origin, Revision) else [origin]
    options = reading.options
    request = [place, root, options.platform, options.defines, reading.loose_module]
    # Without -P, a module in the current folder, which is the user's, could be imported.
    return [sys.executable, "-P", "-m", __name__, json.dumps(request, default=str)]


def _main(request: str) -> int:
    (folder, *commit), root, platform, defines, loose_module = json.loads(request)
    reading = Reading(Options(platform, tuple(defines)), loose_module)
    try:
        if commit:
            revision = Revision(Path(folder), *commit)
            contract = contract_at(revision, [Path(root)], (), Path(root), reading)
        else:
            contract = contract_in(Path(folder), reading)
    except BaselineError as error:
        sys.stderr.buffer.write(str(error).encode(errors="backslashreplace"))
        return 2
    sys.stdout.buffer.write(lock_text(contract).encode(errors="backslashreplace"))
    return 0


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1]))
