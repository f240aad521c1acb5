"""Kept bytecode saves compiling and changes nothing else, whatever happens to its file."""

import dataclasses
import os
import subprocess
import sys

import pytest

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
    "damage", [lambda b: b"", lambda b: bytes(4), lambda b: b[:-9], lambda b: b.replace(b"x", b"z")]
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


@pytest.mark.skipif(sys.platform != "linux", reason="XDG_CACHE_HOME moves the cache")
def test_the_servers_second_start_finds_all_that_it_needs(tmp_path):
    def start():
        environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
        subprocess.run(
            [sys.executable, "-m", "actorlens_server", "serve"], input=b"", env=environment
        )
        (file,) = tmp_path.glob("actorlens/methods-*")
        return file.stat().st_mtime_ns

    assert start() == start()
