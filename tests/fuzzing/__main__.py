"""From `tests`: python -m fuzzing TARGET [libFuzzer's flags, such as -max_total_time=300]"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["actorlens_analysis", "actorlens_codegen"]):
    from fuzzing.samples import samples
    from fuzzing.targets import TARGETS


def main(program, name, *flags):
    with tempfile.TemporaryDirectory() as corpus:
        for number, text in enumerate(samples(name)):
            Path(corpus, str(number)).write_text(text, encoding="utf-8")
        atheris.Setup(
            [program, corpus, "-timeout=10", "-max_len=1500", *flags],
            lambda data: TARGETS[name](data.decode(errors="replace")),
        )
        atheris.Fuzz()


main(*sys.argv)
