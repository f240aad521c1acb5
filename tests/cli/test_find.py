import pytest
from support.programs import SYSTEM

BANK = f"""{SYSTEM}import Foundation
import NIO
struct Note: Codable {{}}
distributed actor Bank {{
  distributed func add(_ amount: Int, note: Note) -> Int {{ amount }}
  distributed func tag(id: UUID) {{}}
  distributed func tag(id: Int) {{}}
  distributed func echo<T: Codable>(value: T) {{}}
  distributed func store(bytes: ByteBuffer) {{}}
}}
private distributed actor Vault {{ distributed func seal() {{}} }}
@Resolvable protocol Greeter: DistributedActor {{ distributed func grüßen() }}
"""
ADD = "$s3App4BankC3add_4noteS2i_AA4NoteVtYaKFTE"


@pytest.fixture
def find(actorlens, write):
    write("Bank.swift", BANK)
    return lambda text, *more: actorlens("find", text, "--module", "App", *more)


@pytest.mark.parametrize(
    ("text", "lines", "by"),
    [
        (ADD, [7], "identifier"),
        (f"_{ADD}", [7], "identifier"),
        (ADD[1:], [7], "identifier"),
        (ADD[2:], [7], "identifier"),
        (f'12:00:01 $stale error: no accessor for "{ADD}", giving up.', [7], "identifier"),
        (f"#3 0x00005581 in {ADD}TQ0_ + 12", [7], "identifier"),
        ("$s3App4BankC3tag2idy10Foundation4UUIDV_tYaKFTE", [8], "apple_identifier"),
        ("remote call to App.Bank.add(_:note:) failed.", [7], "name"),
        ("target=App.Bank.tag(id:)", [8, 9], "name"),
        ("$session: App.Bank.add(_:note:)", [7], "name"),
        ("add(_:note:)", [7], "name"),
        ("App.seal()", [13], "name"),
        ("App.$Greeter.grüßen()", [14], "name"),
        ("'echo'", [10], "name"),
    ],
)
def test_goes_to_the_method(find, text, lines, by):
    done = find(text, "--format", "json")
    assert [(each["line"], each["by"]) for each in done.json["matches"]] == [(n, by) for n in lines]
    assert (done.status, done.json["nearest"]) == (0, None)


@pytest.mark.parametrize(
    ("text", "line", "differences"),
    [
        (ADD.replace("3App", "3Web"), 7, [("module", "Web", "App")]),
        (ADD.replace("4Bank", "4Till"), 7, [("actor", "Till", "Bank")]),
        (ADD.replace("3add", "3put"), 7, [("name", "put", "add")]),
        (ADD.replace("4note", "4memo"), 7, [("label 2", "memo", "note")]),
        (ADD.replace("S2i", "SiSS"), 7, [("parameter 1", "Swift.String", "Swift.Int")]),
        (ADD.replace("S2i", "SbSi"), 7, [("result", "Swift.Bool", "Swift.Int")]),
        (ADD.replace("NoteV", "NoteC"), 7, [("kind of App.Note", "class", "struct")]),
        (ADD.removesuffix("TE"), 7, [("symbol", "the method", "its distributed thunk")]),
        (ADD[:-9], 7, [("ending", "nothing", ADD[-9:])]),
        ("$s3App4BankC3addyS2iYaKFTE", 7, [("labels", "(_:)", "(_:note:)")]),
        ("Log.swift 12.30 App.Bank.add(_:memo:)", 7, [("label 2", "memo", "note")]),
        ("App.add(_:note:x:)", 7, [("labels", "(_:note:x:)", "(_:note:)")]),
        (
            "$s3App4BankC3tag2id10Foundation4UUIDVAH_tYaKFTE",
            8,
            [("result", "Foundation.UUID", "()")],
        ),
        (
            "$s3App4BankC4echo5valueyx_tYaKSERzlFTE",
            10,
            [
                (
                    "generics",
                    "<A where A: Swift.Encodable>",
                    "<A where A: Swift.Decodable, A: Swift.Encodable>",
                )
            ],
        ),
    ],
)
def test_shows_the_nearest_and_what_differs(find, text, line, differences):
    done = find(text, "--format", "json")
    nearest = done.json["nearest"]
    assert (done.status, done.json["matches"], nearest["line"]) == (1, [], line)
    assert [tuple(each.values()) for each in nearest["differences"]] == differences


def test_a_private_actor_that_moved_to_another_file(find):
    done = find(f"$s3App5Vault33_{'0' * 32}LLC4sealyyYaKFTE")
    assert f"actor: App.(Vault in _{'0' * 32}) in the identifier, but App.(Vault in _" in done.out


def test_a_method_whose_identifier_is_unknown_is_no_match(find):
    done = find("$s3App4BankC5store5bytesy7NIOCore10ByteBufferV_tYaKFTE")
    assert done.status == 1
    assert "It means: distributed thunk App.Bank.store(bytes: NIOCore.ByteBuffer)" in done.out
    assert (
        "Nearest: Bank.swift:11:20: App.Bank.store(bytes:)\n  types were not compared" in done.out
    )


def test_an_assumed_module_is_pointed_out(actorlens, write):
    write("Bank.swift", BANK)
    assert "pass --module App" in actorlens("find", ADD).out


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "single quotes"),
        ("no such thing", "neither"),
        ("$s3App???", "ends too early"),
        ("$sZZ", "at character 3"),
    ],
)
def test_a_text_that_names_nothing_fails(find, text, complaint):
    done = find(text)
    assert (done.status, done.out) == (2, "")
    assert complaint in done.err
