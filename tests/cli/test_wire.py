import json
import os
import subprocess

import pytest
from support.sources import actor, manifest

SHOP = actor("distributed func place(_ order: Order, copies: Int) {}").replace(
    "\n", "\nimport Catalog\n", 1
)
ORDER = "public struct Order: Codable { var id: Int }\n"
TARGETS = ('.target(name: "Shop")', '.target(name: "Catalog")', '.testTarget(name: "ShopTests")')


def git(*arguments):
    names = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    return subprocess.check_output(["git", *names, *map(str, arguments)], text=True)


def commit():
    git("init", "--quiet")
    git("add", "--all")
    git("commit", "--quiet", "--no-gpg-sign", "--message", "Edit")


@pytest.fixture
def shop(write, actorlens):
    write("Package.swift", manifest(*TARGETS))
    write("Sources/Catalog/Order.swift", ORDER)
    write("Tests/ShopTests/Fake.swift", actor("distributed func fake() {}", name="Fake"))
    return write("Sources/Shop/Shop.swift", SHOP)


def edit(path, before, after):
    assert before in path.read_text()
    path.write_text(path.read_text().replace(before, after))


def findings(actorlens, *arguments):
    done = actorlens("wire", "diff", "--format", "json", *arguments)
    found = [(each["severity"], each["code"], each["file"]) for each in done.json["diagnostics"]]
    assert done.status == any(severity == "error" for severity, *_ in found)
    return found


CHANGED = [("error", "wire-target-changed", "Sources/Shop/Shop.swift")]
NOTHING_COMPARED = "nothing is checked"


def test_a_revision_and_its_lock_give_the_same_and_git_is_left_alone(shop, actorlens, write):
    commit()
    edit(shop, "copies", "times")
    write("Tests/ShopTests/Fake.swift", "")
    status = git("status", "--porcelain")
    against_git = actorlens("wire", "diff", "--against", "HEAD", "--format", "json")
    assert git("status", "--porcelain") == status
    assert (
        actorlens("wire", "lock", "--revision", "HEAD").out
        == "Wrote wire.lock: 1 target, 1 type.\n"
    )
    assert actorlens("wire", "diff", "--format", "json").json == against_git.json
    assert findings(actorlens) == CHANGED


@pytest.mark.parametrize("against", ["HEAD", "wire.lock"])
@pytest.mark.parametrize("path", ["Sources/Shop", "Sources/Shop/More.swift"])
def test_a_part_of_a_project_is_compared_with_that_part(shop, actorlens, write, against, path):
    write("Sources/Till/Till.swift", actor("distributed func open() {}", name="Till"))
    write("Tools/Package.swift", manifest('.target(name: "Probe")'))
    write("Tools/Sources/Probe/Probe.swift", actor("distributed func ping() {}", name="Probe"))
    actorlens("wire", "lock")
    commit()
    edit(shop, "distributed func", "//")
    method = "distributed func place(_ order: Order, copies: Int) {}"
    more = write("Sources/Shop/More.swift", f"import Catalog\nextension Shop {{ {method} }}")
    assert findings(actorlens, path, "--against", against) == []
    edit(more, "copies", "times")
    assert [code for _, code, _ in findings(actorlens, path, "--against", against)] == [
        CHANGED[0][1]
    ]


def test_a_package_may_move_but_a_copy_elsewhere_does_not_stand_in(actorlens, write, tmp_path):
    for name in ("one", "two"):
        write(f"{name}/Package.swift", manifest('.target(name: "Shop")'))
        write(f"{name}/Sources/Shop/Shop.swift", actor("distributed func open() {}"))
    actorlens("wire", "lock")
    (tmp_path / "two").rename(tmp_path / "three")
    assert findings(actorlens) == []
    edit(tmp_path / "one/Sources/Shop/Shop.swift", "open", "start")
    assert findings(actorlens) == [("error", "wire-target-changed", "one/Sources/Shop/Shop.swift")]


def test_an_assumed_module_name_proves_no_break(actorlens, write):
    write("old/Shop.swift", actor("distributed func open() {}"))
    write("new/Package.swift", manifest('.target(name: "Shop")'))
    write("new/Sources/Shop/Shop.swift", actor("distributed func open() {}"))
    assert [each[:2] for each in findings(actorlens, "--against", "old")] == [
        ("warning", "wire-unchecked")
    ]


@pytest.mark.parametrize(("pin", "code"), [("1.0", "wire-unknown-case"), ("2.0", "wire-unchecked")])
def test_a_revision_borrows_dependencies_that_it_pins_alike(actorlens, write, pin, code):
    write(".gitignore", ".build")
    write("Package.swift", manifest('.target(name: "Shop")'))
    write("Package.resolved", "1.0")
    write(".build/checkouts/catalog/Package.swift", manifest('.target(name: "Catalog")'))
    sizes = "public enum A: Int, Codable { case a, b }\npublic enum B: Int, Codable { case a }"
    write(".build/checkouts/catalog/Sources/Catalog/Sizes.swift", sizes)
    shop = write("Sources/Shop/Shop.swift", SHOP + "struct Order: Codable { var size: A }")
    commit()
    write("Package.resolved", pin)
    edit(shop, "size: A", "size: B")
    assert [each[1] for each in findings(actorlens, "--against", "HEAD")] == [code]


def test_the_rolling_flag_and_accepted_breaks(shop, actorlens, write):
    actorlens("wire", "lock")
    edit(shop, "{}", "{}\ndistributed func open() {}")
    assert findings(actorlens)[0][:2] == ("warning", "wire-target-added")
    assert findings(actorlens, "--rolling")[0][:2] == ("error", "wire-target-added")
    assert findings(actorlens, "--rolling", "--accept", "Shop.open()", "wire-target-added") == []
    edit(shop, "copies", "times")
    write("wire.accepted", "# Nobody calls these.\r\nShop.Shop.* wire-target-added\r\n")
    assert findings(actorlens) == CHANGED
    example = actorlens("wire", "diff").out.rpartition("like this: ")[2]
    write("wire.accepted", f"{example}Shop.gone() wire-misread")
    done = actorlens("wire", "diff")
    assert (done.status, "1 warning, 1 accepted." in done.out) == (0, True)
    assert (
        done.err
        == "actorlens: 'Shop.gone() wire-misread' is accepted, but there is no such change\n"
    )
    write("wire.accepted", "\nShop.open() target-added")
    assert "line 2: 'target-added' is no kind of change" in actorlens("wire", "diff").err


def test_the_formats_for_ci(shop, actorlens):
    actorlens("wire", "lock")
    edit(shop, "copies", "times")
    annotation = actorlens("wire", "diff", "--format", "github").out
    assert annotation.startswith("::error file=Sources/Shop/Shop.swift,line=5,")
    [run] = actorlens("wire", "diff", "--format", "sarif").json["runs"]
    assert run["tool"]["driver"]["rules"][0]["helpUri"].endswith("/wire.md")


def test_a_baseline_without_methods_is_not_called_safe(shop, actorlens, write):
    write("old/Sources/Other.swift", "")
    assert NOTHING_COMPARED in actorlens("wire", "diff", "Sources", "--against", "old").out


def refusal(actorlens, *arguments):
    done = actorlens("wire", *arguments)
    assert (done.status, done.out) == (2, "")
    return done.err


def test_what_git_cannot_give(shop, actorlens, tmp_path, monkeypatch):
    assert "there is no wire.lock" in refusal(actorlens, "diff")
    assert "git finds no work tree" in refusal(actorlens, "diff", "--against", "main")
    commit()
    edit(shop, "copies", "times")
    commit()
    assert "no revision that git knows" in refusal(actorlens, "diff", "--against", "v9")
    assert "take it for an option" in refusal(actorlens, "diff", "--against=--all")
    assert "cannot begin with '-'" in refusal(actorlens, "diff", "--against", "-x")
    git("branch", "Sources")
    assert "both a folder and a revision" in refusal(actorlens, "diff", "--against", "Sources")
    git("clone", "--quiet", "--depth", "1", tmp_path.as_uri(), "clone")
    assert "shallow clone" in refusal(actorlens, "diff", "clone", "--against", "HEAD~1")
    monkeypatch.setenv("PATH", "")
    assert "git is needed" in refusal(actorlens, "diff", "--against", "HEAD")


def test_a_lock_does_not_depend_on_order_or_bodies(actorlens, write, tmp_path):
    methods = ["distributed func b(_ p: P) {}", "distributed func a() { print(1) }"]
    write("Shop.swift", actor(*methods) + "struct P: Codable { var y = 1, x = 1 }")
    actorlens("wire", "lock")
    write("Shop.swift", "struct P: Codable { var x = 2, y = 2 }\n" + actor(*methods[::-1]))
    assert actorlens("wire", "lock", "--check").status == 0
    edit(tmp_path / "Shop.swift", "x = 2", "z = 2")
    assert actorlens("wire", "lock", "--check").status == 1


def test_a_lock_keeps_the_options_that_it_was_written_with(actorlens, write):
    write("Shop.swift", actor("#if os(macOS) && A", "distributed func a() {}", "#endif"))
    actorlens("wire", "lock", "--module", "App", "--platform", "macos", "-D", "A")
    assert findings(actorlens) == []
    assert findings(actorlens, "--platform", "linux")[0][1] == "wire-target-removed"


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ('lock": 1', 'lock": 2', "has format 2, from a newer actorlens"),
        ('"platform"', '\n<<<<<<< ours\n"platform"', "a merge conflict starts on line 4"),
        ("\n}\n", "", "is damaged: expecting ',' delimiter"),
        ('"methods"', '"method"', "the key 'methods' is missing"),
        ('"Catalog.Order": ', '"Catalog.Other": ', "'Catalog.Order' is used but not listed"),
        ('"id": "Int"', '"id": 5', "5 is no shape"),
        ('"id": "Int"', '"id": "Int", "id": "Int"', "the key 'id' is there twice"),
        ("place(_:copies:)", "place()", "do not match its labels"),
        ("actorlens_wire_lock", "version", "is not a wire lock file"),
    ],
)
def test_a_lock_that_cannot_be_read(shop, actorlens, tmp_path, before, after, message):
    actorlens("wire", "lock")
    edit(tmp_path / "wire.lock", before, after)
    assert message in refusal(actorlens, "diff")


def test_writing_a_lock_loses_nothing(shop, actorlens, write, tmp_path, monkeypatch):
    newer = write("newer.lock", json.dumps({"actorlens_wire_lock": 2}))
    assert "newer actorlens" in refusal(actorlens, "lock", "--output", newer)
    assert "not a wire lock file" in refusal(actorlens, "lock", "--output", "Package.swift")
    actorlens("wire", "lock")
    before = {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
    edit(shop, "copies: Int", "copies: ")
    assert "does not parse" in refusal(actorlens, "lock")
    edit(shop, "copies: ", "times: Int")

    def fill_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_disk)
    assert "no space left" in refusal(actorlens, "lock")
    assert {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()} == before
