"""Kept bytecode saves compiling and changes nothing else, whatever happens to its file."""

import dataclasses
import subprocess
import sys

import attrs
import cattrs
import pytest
from support.editor import start_editor
from support.sources import actor

from actorlens_server.cli import generated_methods


@pytest.fixture
def compiled(monkeypatch):
    sources = []

    def counting(source, *rest, **options):
        sources.append(source)
        return compile(source, *rest, **options)

    monkeypatch.setattr(generated_methods, "compile", counting, raising=False)
    return sources


def point_class(field="x", default=1):
    return dataclasses.make_dataclass("Point", [(field, int, default)], frozen=True)


def define(folder, **shape):
    with generated_methods.kept_in(folder):
        return point_class(**shape)


def test_a_second_start_compiles_nothing(tmp_path, compiled):
    define(tmp_path)
    assert compiled
    compiled.clear()
    point = define(tmp_path)
    assert (repr(point(2)), point() == point(1), compiled) == ("Point(x=2)", True, [])


def test_a_changed_class_gets_its_own_methods(tmp_path):
    define(tmp_path)
    assert repr(define(tmp_path, default=5)()) == "Point(x=5)"
    assert repr(define(tmp_path, field="y")()) == "Point(y=1)"


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"",
        lambda b: bytes(4),
        lambda b: bytes(120),
        lambda b: b[:-9],
        lambda b: b.replace(b"x", b"z"),
    ],
)
def test_a_damaged_file_is_replaced(tmp_path, compiled, damage):
    define(tmp_path)
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert repr(define(tmp_path)()) == "Point(x=1)"
    compiled.clear()
    define(tmp_path)
    assert compiled == []


def test_an_unwritable_folder_is_no_obstacle(tmp_path):
    (tmp_path / "file").touch()
    assert repr(define(tmp_path / "file" / "cache")()) == "Point(x=1)"


def test_later_classes_are_left_alone(tmp_path, compiled):
    with pytest.raises(ImportError), generated_methods.kept_in(tmp_path):
        raise ImportError
    point_class()
    assert compiled == []


def test_attrs_and_cattrs_compile_nothing_the_second_time(tmp_path, compiled):
    def convert():
        with generated_methods.kept_in(tmp_path):
            point = attrs.make_class("Point", {"x": attrs.field(type=int)})
            return repr(cattrs.Converter().structure({"x": "2"}, point))

    assert convert() == "Point(x=2)"
    assert [each for each in compiled if "def __init__" in each]
    assert [each for each in compiled if "def structure_Point" in each]
    compiled.clear()
    assert (convert(), compiled) == ("Point(x=2)", [])


def test_a_file_that_has_grown_too_large_is_started_afresh(tmp_path, monkeypatch):
    define(tmp_path, field="outdated")
    (file,) = tmp_path.iterdir()
    monkeypatch.setattr(generated_methods, "_MOST_BYTES", file.stat().st_size - 1)
    define(tmp_path)
    assert b"outdated" not in file.read_bytes()


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME moves the cache")
def test_check_keeps_its_methods_too(tmp_path, monkeypatch):
    (tmp_path / "Shop.swift").write_text(actor(""))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    sizes = []
    for _ in range(2):
        subprocess.run([sys.executable, "-m", "actorlens_server", "check", tmp_path], check=True)
        (file,) = tmp_path.glob("actorlens/methods-*")
        sizes.append(file.stat().st_size)
    assert sizes[0] == sizes[1] > 0


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME moves the cache")
async def test_the_servers_second_start_finds_all_that_it_needs(tmp_path, monkeypatch):
    async def start():
        async with start_editor(root=tmp_path) as editor:
            assert await editor.codes(editor.open(tmp_path / "Shop.swift", actor(""))) == []
        (file,) = tmp_path.glob("actorlens/methods-*")
        return file.stat().st_size

    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert await start() == await start()
