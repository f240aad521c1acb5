"""The benchmark seeds each kind of fault, and does not take silence for success."""

import subprocess
import sys

from support.programs import SYSTEM
from support.sources import REPOSITORY

SOURCE = f"""{SYSTEM}import Extras
struct Order: Codable {{}}
distributed actor Shop {{ distributed func place(_ order: Order) {{}} }}
func visit(_ shop: Shop) async throws {{ try await shop.place(Order()) }}
func guess() async throws {{ _ = try await 1 + unknown().place(Order()) }}
"""


def test_counts_the_found_and_the_missed(tmp_path):
    (tmp_path / "Shop.swift").write_text(SOURCE, encoding="utf-8")
    command = [sys.executable, REPOSITORY / "benchmarks/seeded_faults.py", tmp_path]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed.splitlines()[2:] == [
        "| add inout | 1 | 0 | 0 | 0 | 100.0% |",
        "| drop Codable | 1 | 0 | 0 | 0 | 100.0% |",
        "| drop try | 1 | 1 | 0 | 0 | 50.0% |",
        "| drop await | 1 | 1 | 0 | 0 | 50.0% |",
        "| drop distributed | 1 | 0 | 0 | 0 | 100.0% |",
        "| all | 5 | 2 | 0 | 0 | 71.4% |",
    ]
    assert (tmp_path / "Shop.swift").read_text(encoding="utf-8") == SOURCE
