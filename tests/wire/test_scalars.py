"""Each scalar type reads another's values exactly where swiftc's JSON coders do."""

import shutil
import subprocess

from support.swiftc import needs_swiftc

from actorlens_analysis.wire.library_shapes import SCALARS
from actorlens_analysis.wire.scalars import reads_all

FLOATS = "[.greatestFiniteMagnitude, .leastNonzeroMagnitude, -0.5]"
EXTREMES = {
    **{name: "[.min, .max]" for name, each in SCALARS.items() if each.kind == "integer"},
    **dict.fromkeys(("Double", "Float", "Float16", "CGFloat"), FLOATS),
    "Bool": "[true]",
    "Decimal": '[Decimal(string: "1e120")!, -0.5]',
    "Date": "[Date(timeIntervalSinceReferenceDate: 1e300), .distantPast + 0.5]",
    "String": '["http://[", "é"]',
    "URL": '[URL(string: "file:///a")!]',
    "UUID": "[UUID()]",
    "Data": "[Data(), Data([255, 255, 254, 1])]",
}


@needs_swiftc
def test_swiftc_agrees_on_every_pair(write, tmp_path):
    types = ", ".join(f'("{name}", {name}.self)' for name in EXTREMES)
    lines = [
        "import Foundation",
        f"let readers: [(String, any Decodable.Type)] = [{types}]",
        "func send<T: Encodable>(_ writer: String, _ values: [T]) {",
        "  let texts = values.map { try! JSONEncoder().encode($0) }",
        "  for (name, type) in readers",
        "  where texts.allSatisfy({ (try? JSONDecoder().decode(type, from: $0)) != nil }) {",
        "    print(writer, name)",
        "  }",
        "}",
        *(f'send("{name}", {values} as [{name}])' for name, values in EXTREMES.items()),
    ]
    write("main.swift", "\n".join(lines))
    subprocess.run(["swiftc", "main.swift"], cwd=tmp_path, check=True)
    launcher = ["swift-exec"] if shutil.which("swift-exec") else []
    printed = subprocess.check_output([*launcher, tmp_path / "main"], cwd=tmp_path, text=True)
    pairs = ((writer, reader) for writer in EXTREMES for reader in EXTREMES)
    ours = {f"{w} {r}" for w, r in pairs if reads_all(SCALARS[r], SCALARS[w])}
    assert ours == set(printed.splitlines())
