"""Measures the library's types with swiftc and prints the table in `abi/library_types.tsv`.

Run it in `tests`, as `python -m abi.measure_library`. Add a type by adding it to `TYPES`.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from conformance.record.abi import llvm_parameter_types

# A generic type stands here only if its layout is the same for all arguments.
TYPES = """
Int Int8 Int16 Int32 Int64 Int128 UInt UInt8 UInt16 UInt32 UInt64 UInt128 Bool
Float16 Float Double Float80 String Character Substring String.Index Unicode.Scalar StaticString
Array<Int> ContiguousArray<Int> ArraySlice<Int> Set<Int> Dictionary<Int,Int> KeyValuePairs<Int,Int>
CollectionDifference<Int> Duration ObjectIdentifier AnyHashable CodingUserInfoKey OpaquePointer
UnsafePointer<Int> UnsafeMutablePointer<Int> UnsafeRawPointer UnsafeMutableRawPointer
TaskPriority ContinuousClock ContinuousClock.Instant SuspendingClock SuspendingClock.Instant
Task<Int,Never> CancellationError LocalTestingActorID RemoteCallTarget
UUID Date Data URL Decimal DateInterval DateComponents Calendar TimeZone Locale IndexPath IndexSet
CharacterSet URLComponents URLQueryItem PersonNameComponents Measurement<UnitLength>
CGFloat CGPoint CGSize CGRect AttributedString NSRange String.Encoding
FloatingPointSign FloatingPointRoundingRule AsyncStream<Int> AsyncThrowingStream<Int,Error>
AffineTransform ComparisonResult Morphology SortOrder String.Comparator String.StandardComparator
Calendar.Identifier Calendar.MatchingPolicy Calendar.RecurrenceRule Calendar.RepeatedTimePolicy
Date.FormatStyle Date.ISO8601FormatStyle Date.RelativeFormatStyle Decimal.FormatStyle
Duration.TimeFormatStyle Duration.UnitsFormatStyle Locale.Collation Locale.Components
Locale.Currency Locale.HourCycle Locale.Language Locale.Language.Components Locale.LanguageCode
Locale.MeasurementSystem Locale.NumberingSystem Locale.Region Locale.Script Locale.Subdivision
Locale.Variant Locale.Weekday
""".split()  # noqa: SIM905

COLUMNS = "name size alignment trivial passing extra_inhabitants spare_bits scalars"
# An extra inhabitant shows only the lowest 32 spare bits, so they are read four bytes at a time.
WINDOW = 4
SCALAR_SIZES = {"ptr": 8, "half": 2, "float": 4, "double": 8, "x86_fp80": 16}

PROBE = """
import Distributed
import Foundation

func metadata<T>(_ type: T.Type) -> UnsafeRawPointer {
  unsafeBitCast(type as Any.Type, to: UnsafeRawPointer.self)
}
func valueWitness<T, Entry>(_ type: T.Type, at offset: Int) -> Entry {
  (metadata(type) - 8).load(as: UnsafeRawPointer.self).load(fromByteOffset: offset, as: Entry.self)
}
func report<T>(_ type: T.Type) {
  let extraInhabitants: UInt32 = valueWitness(type, at: 84)
  print(MemoryLayout<T>.size, MemoryLayout<T>.alignment, _isPOD(type), extraInhabitants)
}
// The first extra inhabitant of an enum with several payloads sets their common spare bits.
func printFirstExtraInhabitant<T>(_ type: T.Type) {
  typealias Store = @convention(c) (UnsafeRawPointer, UInt32, UInt32, UnsafeRawPointer) -> Void
  let store = unsafeBitCast(valueWitness(type, at: 56) as UnsafeRawPointer, to: Store.self)
  let bytes = UnsafeMutableRawBufferPointer.allocate(byteCount: 1024, alignment: 16)
  bytes.initializeMemory(as: UInt8.self, repeating: 0)
  store(bytes.baseAddress!, 1, 1, metadata(type))
  let digits = bytes[..<MemoryLayout<T>.size].reversed().map { String(format: "%02x", $0) }
  print(digits.joined(), terminator: " ")
}
"""


def swiftc(folder, source, *flags):
    (folder / "main.swift").write_text(source)
    return run(folder, "swiftc", "-suppress-warnings", "main.swift", *flags)


def run(folder, *command):
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout


def output_lines(folder, source):
    swiftc(folder, source, "-o", "probe")
    launcher = ["swift-exec"] if shutil.which("swift-exec") else []
    return [line.split() for line in run(folder, *launcher, "./probe").splitlines()]


def passing(folder):
    """How each is passed, and the LLVM types of the registers that this takes.

    It is `resilient` where even the size is left to run time, and `indirect` if only by address.
    """
    functions = (
        f'@_silgen_name("take{index}") func take{index}(_: {name}) -> Int'
        f" {{ MemoryLayout<{name}>.size }}"
        for index, name in enumerate(TYPES)
    )
    source = "import Distributed\nimport Foundation\n" + "\n".join(functions)
    sil, ir = swiftc(folder, source, "-emit-silgen"), swiftc(folder, source, "-emit-ir")
    for index in range(len(TYPES)):
        body = re.search(rf"^define [^\n]*@take{index}\(.*?^}}", ir, re.M | re.S)[0]
        if not re.search(r"ret i64 \d+", body):
            yield "resilient", []
        elif re.search(rf"@take{index} : .*@in_guar", sil):
            yield "indirect", []
        else:
            header = body.partition("\n")[0]
            yield "direct", None if "dereferenceable" in header else llvm_parameter_types(header)


def scalars(types, size, alignment):
    """Each as `offset:size:type`. No type stands for bytes, which merge into whole registers."""
    if types is None or (types and alignment < min(size, 8)):
        return f"0:{size}:"
    found, end = [], 0
    for name in types:
        width = SCALAR_SIZES.get(name) or max(int(name[1:]) // 8, 1)
        start = end + -end % width
        end = min(start + width, size)
        found.append(f"{start}:{end - start}:{name if end - start == width else ''}")
    return " ".join(found)


def measure(folder):
    basics = output_lines(folder, PROBE + "\n".join(f"report({name}.self)" for name in TYPES))
    passings = list(passing(folder))

    lines = [PROBE]
    for index, (name, basic, (how, _)) in enumerate(zip(TYPES, basics, passings, strict=True)):
        for start in range(0, int(basic[0]) * (how == "direct"), WINDOW):
            taken = ", ".join(["UInt32"] * (start // WINDOW)) or name
            lines.append(f"enum E{index}_{start} {{ case a({name}), b(({taken})) }}")
            lines.append(f"printFirstExtraInhabitant(E{index}_{start}.self)")
        lines.append("print()")
    windows = output_lines(folder, "\n".join(lines))

    yield COLUMNS.split()
    for name, basic, (how, types), patterns in zip(TYPES, basics, passings, windows, strict=True):
        size, alignment, trivial, inhabitants = basic
        spare = 0
        for pattern in patterns:
            spare |= int(pattern, 16) & (1 << 8 * int(size)) - 1
        bare = name.partition("<")[0]
        pieces = scalars(types, int(size), int(alignment))
        yield [bare, size, alignment, trivial, how, inhabitants, hex(spare), pieces]


def table():
    with tempfile.TemporaryDirectory() as folder:
        return "".join("\t".join(row) + "\n" for row in measure(Path(folder)))


if __name__ == "__main__":
    sys.stdout.write(table())
