"""Reads the records of `stacks.ll` as lists of sites, innermost first."""

from __future__ import annotations

from ctypes import Structure, c_int32, c_uint32, c_void_p

MOST_FRAMES = 200
_NOTES = 4096


class _Link(Structure):
    _fields_ = (("outer", c_void_p), ("site", c_int32))


class _Note(Structure):
    _fields_ = (("error", c_void_p), ("site", c_int32), ("earlier", c_uint32))


def callers(innermost_link: int | None) -> tuple[int, ...]:
    sites: list[int] = []
    while innermost_link and len(sites) < MOST_FRAMES:
        link = _Link.from_address(innermost_link)
        sites.append(link.site)
        innermost_link = link.outer
    return tuple(each for each in sites if each >= 0)


def way_of_error(error: int, notes_address: int, note_count: int) -> tuple[int, ...]:
    """Empty once the ring has lost its start, since the rest would blame the wrong line."""
    notes, sites = (_Note * _NOTES).from_address(notes_address), []
    number = c_uint32.from_address(error - 4).value
    while number:
        note = notes[number % _NOTES]
        if not 0 <= note_count - number < _NOTES or note.error != error or note.earlier >= number:
            return ()
        sites.append(note.site)
        number = note.earlier
    return tuple(reversed(sites))[:MOST_FRAMES]
