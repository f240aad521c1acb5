"""Takes in what the client says of itself, its settings, its folders and its disk."""

from __future__ import annotations

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from actorlens_codegen.execution.requests import RunOptions
from actorlens_server.features.diagnostics import Reporter
from actorlens_server.features.session import Session, path_of
from actorlens_server.workspace.positions import COLUMN_UNITS
from actorlens_server.workspace.settings import module_name_fault


def register(session: Session, reporter: Reporter) -> None:
    def take_folders() -> None:
        uris = [*session.workspace.folders] or filter(None, [session.workspace.root_uri])
        session.files.membership.roots = [path_of(uri) for uri in uris]

    def take_disk_changes() -> None:
        session.attempt(session.files.refresh, lambda _: None)
        reporter.changed(None)

    @session.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        options = params.initialization_options
        _take_options(session, options if isinstance(options, dict) else {})
        encoding = session.workspace.position_encoding or types.PositionEncodingKind.Utf16
        session.column_unit = COLUMN_UNITS[types.PositionEncodingKind(encoding).value]
        take_folders()

    @session.feature(types.INITIALIZED)
    async def initialized(_: types.InitializedParams) -> None:
        if not session.client_offers("workspace.did_change_watched_files.dynamic_registration"):
            return
        # A folder that is moved or deleted is reported alone, without the files in it.
        appearing = types.WatchKind.Create | types.WatchKind.Delete
        watchers = [
            types.FileSystemWatcher(glob_pattern="**/*.swift"),
            types.FileSystemWatcher(glob_pattern="**/*", kind=appearing),
        ]
        registration = types.Registration(
            id="swift-files",
            method=types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
            register_options=types.DidChangeWatchedFilesRegistrationOptions(watchers=watchers),
        )
        try:
            await session.client_register_capability_async(types.RegistrationParams([registration]))
        except JsonRpcException:
            return
        session.is_watching_disk = True

    @session.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_watched_files(params: types.DidChangeWatchedFilesParams) -> None:
        if any(session.files.may_depend_on(path_of(change.uri)) for change in params.changes):
            take_disk_changes()

    @session.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(_: types.DidSaveTextDocumentParams) -> None:
        take_disk_changes()

    @session.feature(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def did_change_folders(_: types.DidChangeWorkspaceFoldersParams) -> None:
        take_folders()
        take_disk_changes()


def _take_options(session: Session, options: dict[str, object]) -> None:
    session.is_trusted = options.get("trusted") is not False
    if module := options.get("module"):
        if fault := module_name_fault(str(module)):
            session.warn(f"actorlens ignores the 'module' setting: {fault}")
        else:
            session.files.membership.loose_module = str(module)
    match options.get("timeout"):
        case None:
            pass
        case int() | float() as seconds if seconds > 0:
            session.run_options = RunOptions(timeout=seconds)
        case _:
            session.warn("actorlens ignores the 'timeout' setting: it must be a positive number")
