from actorlens_codegen.execution.outcomes import Report, StopKind, Stopped
from actorlens_server.cli.console import printable
from actorlens_server.cli.transcript import render_report


def test_a_programs_text_keeps_to_its_margin_and_cannot_steer_the_terminal():
    trap = Stopped(StopKind.TRAP, "one\ntwo", output="a\r\n\x1b[31mb\r\n")
    shown = printable(render_report(Report((trap,))))
    assert shown.split("\n") == ["  | a", "  | \ufffd[31mb", "  trap: one", "    two"]
