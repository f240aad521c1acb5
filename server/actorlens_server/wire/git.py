"""A revision's Swift sources, read from git's objects. The work tree is left alone."""

from __future__ import annotations

import io
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from actorlens_server.wire.errors import BaselineError
from actorlens_server.workspace import disk

_LINK, _SUBMODULE = b"120000", b"160000"
_READ = (".swift", ".pbxproj", "Package.resolved")
# A hook is given these for its own folder, and they would mislead git in any other.
_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")


class UnknownRevisionError(BaselineError):
    pass


@dataclass(frozen=True, slots=True)
class Revision:
    repository: Path
    commit: str


def find_revision(folder: Path, name: str) -> Revision:
    """In the repository that holds `folder`."""
    if name.startswith("-"):
        raise BaselineError(f"{name!r} cannot be a revision: git would take it for an option")
    inside = _git(folder, "rev-parse", "--show-toplevel")
    if inside.returncode:
        reason = f"git finds no work tree around {folder} ({_complaint(inside)})"
        raise UnknownRevisionError(f"{name!r} is no folder or file, and {reason}")
    repository = Path(os.fsdecode(inside.stdout.rstrip(b"\r\n")))
    found = _git(repository, "rev-parse", "--verify", "--quiet", f"{name}^{{commit}}")
    if found.returncode == 0 and found.stdout.strip().isalnum():
        return Revision(repository, found.stdout.decode().strip())
    message = f"{name!r} is no folder or file, and no revision that git knows in {repository}"
    if _git(repository, "rev-parse", "--is-shallow-repository").stdout.strip() == b"true":
        message += (
            ". This is a shallow clone, which may lack it: fetch that revision, or run "
            "`git fetch --unshallow`; in GitHub Actions, give the checkout `fetch-depth: 0`"
        )
    raise UnknownRevisionError(message)


def copy_sources(revision: Revision, mirror: Path) -> None:
    """Writes them below the new folder `mirror`, which then stands for the work tree."""
    (mirror / ".git").mkdir(parents=True)  # it bounds the search for a module's loose files
    listing = _output(revision.repository, "ls-tree", "-r", "-z", "--full-tree", revision.commit)
    blobs = []
    for entry in filter(None, listing.split(b"\0")):
        about, _, name = entry.partition(b"\t")
        mode, _, content = about.split()
        path = PurePosixPath(os.fsdecode(name))
        if path.is_absolute() or ".." in path.parts:
            continue
        if mode == _SUBMODULE and (revision.repository / path / ".git").exists():
            copy_sources(Revision(revision.repository / path, content.decode()), mirror / path)
        elif mode == _LINK or (mode != _SUBMODULE and path.name.endswith(_READ)):
            blobs.append((mode == _LINK, path, content))
    # Links come last, so that nothing is written through one.
    blobs.sort()
    wanted = b"".join(content + b"\n" for *_, content in blobs)
    batch = io.BytesIO(_output(revision.repository, "cat-file", "--batch", given=wanted))
    for _, path, _ in blobs:
        (mirror / path).parent.mkdir(parents=True, exist_ok=True)
    for is_link, path, _ in blobs:
        *_, size = batch.readline().split()
        if not size.isdigit():
            raise BaselineError(f"this clone lacks {path} of {revision.commit[:12]}; fetch it")
        content = batch.read(int(size) + 1)[:-1]
        if is_link:
            (mirror / path).symlink_to(os.fsdecode(content))
        else:
            (mirror / path).write_bytes(content)
    for _, path, _ in blobs:
        if path.name == "Package.resolved":
            _lend_checkouts(revision.repository / path, mirror / path)


def _lend_checkouts(pins: Path, old_pins: Path) -> None:
    """git has no dependencies. Those on disk are the revision's if it pins the same versions."""
    built, lent = pins.with_name(".build"), old_pins.with_name(".build")
    is_fetched = pins.is_file() and old_pins.is_file() and any(disk.checkouts_of(pins.parent))
    if (
        is_fetched
        and not lent.exists()
        and pins.read_bytes().split() == old_pins.read_bytes().split()
    ):
        lent.symlink_to(built, target_is_directory=True)


def _output(folder: Path, *arguments: str, given: bytes = b"") -> bytes:
    done = _git(folder, *arguments, given=given)
    if done.returncode:
        raise BaselineError(f"git cannot read the revision in {folder}: {_complaint(done)}")
    return done.stdout


def _git(folder: Path, *arguments: str, given: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    environment = {key: value for key, value in os.environ.items() if key not in _HOOK_VARIABLES}
    try:
        return subprocess.run(
            ["git", "-C", folder, *arguments], input=given, capture_output=True, env=environment
        )
    except OSError as error:
        raise UnknownRevisionError(
            f"git is needed to read a revision, and cannot be started ({error.strerror}); "
            "install it, or compare with a folder or a lock file that exists"
        ) from None


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    return done.stderr.decode(errors="replace").partition("\n")[0].removeprefix("fatal: ")
