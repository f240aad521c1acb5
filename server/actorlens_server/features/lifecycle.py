"""Takes in what the client says of itself, its settings, its folders and its disk."""

from __future__ import annotations

import asyncio

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from actorlens_server.features.diagnostics import Reporter
from actorlens_server.features.editing import Editing
from actorlens_server.features.session import Session, path_of
from actorlens_server.features.settings import SECTION, Settings
from actorlens_server.workspace.positions import COLUMN_UNITS

_POLLING_SECONDS = 1.5


def register(session: Session, reporter: Reporter, editing: Editing) -> None:
    settings = Settings(session)
    tasks = []  # the event loop alone would not keep them alive

    def take_folders() -> None:
        uris = [*session.workspace.folders] or filter(None, [session.workspace.root_uri])
        session.files.membership.roots = [path_of(uri) for uri in uris]

    def take_disk_changes() -> None:
        session.attempt(session.files.refresh, lambda _: None)
        reporter.changed(None)

    @session.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        settings.start(params.initialization_options)
        encoding = session.workspace.position_encoding or types.PositionEncodingKind.Utf16
        session.column_unit = COLUMN_UNITS[types.PositionEncodingKind(encoding).value]
        take_folders()

    @session.feature(types.INITIALIZED)
    async def initialized(_: types.InitializedParams) -> None:
        tasks.append(asyncio.create_task(follow_disk()))
        editing.follow_setting()
        await watch_files()
        if session.client_offers("workspace.did_change_configuration.dynamic_registration"):
            method = types.WORKSPACE_DID_CHANGE_CONFIGURATION
            options = types.DidChangeConfigurationRegistrationOptions(section=SECTION)
            await ask_for(types.Registration("settings", method, options))

    async def ask_for(registration: types.Registration) -> bool:
        try:
            await session.client_register_capability_async(types.RegistrationParams([registration]))
        except JsonRpcException:
            return False
        return True

    async def follow_disk() -> None:
        while True:
            await asyncio.sleep(_POLLING_SECONDS)
            if session.documents:
                session.attempt(session.poll_disk, lambda _: None)
            if session.has_unreported_change:
                session.has_unreported_change = False
                reporter.changed(None)

    async def watch_files() -> None:
        if not session.client_offers("workspace.did_change_watched_files.dynamic_registration"):
            return
        # A folder that is moved or deleted is reported alone, without the files in it.
        appearing = types.WatchKind.Create | types.WatchKind.Delete
        watchers = [
            types.FileSystemWatcher(glob_pattern="**/*.{swift,pbxproj}"),
            types.FileSystemWatcher(glob_pattern="**/*", kind=appearing),
        ]
        registration = types.Registration(
            id="swift-files",
            method=types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
            register_options=types.DidChangeWatchedFilesRegistrationOptions(watchers=watchers),
        )
        session.is_watching_disk = await ask_for(registration)

    @session.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict) and SECTION in params.settings:
            take_settings(params.settings[SECTION])
        elif session.client_offers("workspace.configuration"):
            # Some clients only say that something changed, and wait to be asked.
            question = types.ConfigurationParams([types.ConfigurationItem(section=SECTION)])
            session.workspace_configuration(question, lambda answers: take_settings(*answers))

    def take_settings(section: object) -> None:
        if isinstance(section, dict):
            had_hints = session.inlay_hints
            settings.change(section)
            editing.follow_setting()
            # Other settings, such as the platform, can move an offset too.
            if (had_hints or session.inlay_hints) and session.client_offers(
                "workspace.inlay_hint.refresh_support"
            ):
                session.workspace_inlay_hint_refresh(None)
            take_disk_changes()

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
