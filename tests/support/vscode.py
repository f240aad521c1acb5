"""Real VS Code (code-server) on the loopback interface, with the built extension and no other."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode

from support.sources import REPOSITORY

PROGRAM = Path(sys.executable).parent / "actorlens"
EXTENSION = REPOSITORY / "vscode-extension/actorlens.vsix"
PATIENCE_SECONDS = 60
# In a window this low, a hover has its smallest height, which is 250 pixels.
VIEWPORT = {"width": 1480, "height": 1000}
QUIET_WINDOW = {
    "workbench.startupEditor": "none",
    "workbench.activityBar.location": "hidden",
    "window.commandCenter": False,
    "breadcrumbs.enabled": False,
    "editor.occurrencesHighlight": "off",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "editor.scrollBeyondLastLine": False,
    "editor.quickSuggestions": False,
    "editor.stickyScroll.enabled": False,
    "files.autoSave": "off",
    "telemetry.telemetryLevel": "off",
}
# The other built-in extensions take seconds to start, and some of them try to reach the network.
BUILT_IN = ("swift", "json", "theme-defaults", "theme-seti")
# Installing the server needs this machine's way to the package index.
NETWORK_VARIABLE = re.compile(r"(PIP|UV|SSL_CERT)_\w+|\w+_PROXY", re.IGNORECASE)


def find_tool(variable, name):
    found = shutil.which(os.environ.get(variable, name))
    assert found, f"put {name} on PATH, or its path in ${variable}"
    return Path(found)


def _wait_for(find, explain):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := find()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.1)
    return found


class CodeServer:
    def __init__(self, home):
        self.address = None
        self.id = None
        self.home = home
        self._data = home / "user data"
        self.configure({})

    def set_theme(self, name, **settings):
        self.configure(QUIET_WINDOW | {"workbench.colorTheme": name} | settings, scope="User")

    def server_ids(self):
        """The processes of the language servers that this VS Code has started."""
        return self._process_ids(r"\S*python.* serve --stdio")

    def wait_for_process(self, command):
        _wait_for(lambda: self._process_ids(command), lambda: f"{command} did not start")

    def _process_ids(self, command):
        listing = subprocess.check_output(
            ["ps", "-ww", "-o", "pid=,args=", "-g", str(self.id)], text=True
        )
        return [int(found) for found in re.findall(rf"(?m)^ *(\d+) {command}", listing)]

    def configure(self, settings, scope="Machine"):
        """A browser's window is a remote one, where paths are among the machine's settings."""
        (self._data / scope).mkdir(parents=True, exist_ok=True)
        (self._data / scope / "settings.json").write_text(json.dumps(settings))

    def url_for(self, file=None, **place):
        """`place` is a `folder` or a `workspace`, by default the file's folder."""
        if file is None:
            return f"http://{self.address}/?" + urlencode(place or {"ew": "true"})
        # Without the host in the file's address, problems are counted but not underlined.
        payload = json.dumps([["openFile", f"vscode-remote://{self.address}{file}"]])
        return self.url_for(**(place or {"folder": file.parent}), payload=payload)


@contextmanager
def start_code_server(home, programs, *, asks_for_trust=False, variables=(), neighbour=None):
    """The extension finds on PATH whatever is in the folder `programs`, and no other server.

    `neighbour` is the folder of one more extension.
    """
    launcher = find_tool("CODE_SERVER", "code-server")
    assert EXTENSION.exists(), "build the extension first: make extension"
    # conda-forge's launcher takes the first `node` on PATH, and needs the one beside it.
    path = os.pathsep.join(map(str, (launcher.parent, "/usr/bin", "/bin")))
    # Extensions get the environment of a login shell.
    (home / ".profile").write_text(f"export PATH={shlex.quote(str(programs))}:/usr/bin:/bin\n")
    environment = {"PATH": path, "HOME": str(home), "TMPDIR": str(home), "EXTENSIONS_GALLERY": "{}"}
    environment |= {key: os.environ[key] for key in os.environ if NETWORK_VARIABLE.fullmatch(key)}
    environment.update(variables)
    # This has a space on purpose, at which the launcher would split an argument.
    (home / "config.yaml").write_text(json.dumps({"user-data-dir": f"{home}/user data"}))
    command = [
        launcher,
        f"--config={home}/config.yaml",
        f"--extensions-dir={home}/extensions",
        f"--builtin-extensions-dir={home}/built-in",
    ]
    [built_in] = launcher.resolve().parents[1].glob("**/lib/vscode/extensions")
    for name in BUILT_IN:
        shutil.copytree(built_in / name, home / "built-in" / name)
    if neighbour:
        shutil.copytree(neighbour, home / "built-in" / neighbour.name)
    server = CodeServer(home)
    subprocess.run([*command, "--install-extension", EXTENSION], env=environment, check=True)
    options = "--bind-addr=127.0.0.1:0 --auth=none --disable-telemetry --disable-update-check"
    log = home / "code-server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, *options.split(), *["--disable-workspace-trust"] * (not asks_for_trust)],
            env=environment,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )

    def listening():
        assert process.poll() is None, log.read_text()
        return re.search(r"listening on http://([\d.:]+)", log.read_text())

    try:
        server.address, server.id = _wait_for(listening, log.read_text)[1], process.pid
        yield server
    finally:
        # Each page that was loaded has left an extension host behind.
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def start_browser():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=find_tool("CHROMIUM", "chromium"),
            args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        page = browser.new_page(
            viewport=VIEWPORT, permissions=["clipboard-read", "clipboard-write"]
        )
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield page
        browser.close()
