/** The status bar's item, which shows beside Swift code, and the menu behind it. */

import * as vscode from "vscode";
import { openSetting, withoutIcons } from "./notices";
import type { Server, State } from "./server";
import { INSTALL } from "./setup/setup";

const SHOW_MENU = "actorlens.showMenu";
const LOOKS: Record<State["kind"], { text: string; background?: string }> = {
  starting: { text: "$(loading~spin) actorlens" },
  installing: { text: "$(loading~spin) actorlens: installing" },
  ready: { text: "$(check) actorlens" },
  missing: { text: "$(cloud-download) actorlens: no server", background: "warningBackground" },
  failed: { text: "$(error) actorlens: stopped", background: "errorBackground" },
};

export function showStatus(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("actorlens", vscode.StatusBarAlignment.Right);
  item.name = "actorlens";
  item.command = SHOW_MENU;
  const update = () => {
    const { text, background } = LOOKS[server.state.kind];
    item.text = text;
    item.tooltip = describe(server.state);
    item.backgroundColor = background
      ? new vscode.ThemeColor(`statusBarItem.${background}`)
      : undefined;
    const editors = vscode.window.visibleTextEditors;
    if (editors.some(({ document }) => document.languageId === "swift")) {
      item.show();
    } else {
      item.hide();
    }
  };
  update();
  return vscode.Disposable.from(
    item,
    server.onDidChange(update),
    vscode.window.onDidChangeVisibleTextEditors(update),
    // A change of language is announced as an opening.
    vscode.workspace.onDidOpenTextDocument(update),
    vscode.commands.registerCommand(SHOW_MENU, () => showMenu(server.state)),
  );
}

function describe(state: State): string {
  switch (state.kind) {
    case "starting":
      return "The server is starting.";
    case "installing":
      return "The server is being installed.";
    case "missing":
      return "The server is not installed.";
    case "failed":
      return state.message;
    case "ready": {
      const { origin, command } = state.program;
      const place = origin === "private" ? "the extension's own folder" : command;
      const trust = vscode.workspace.isTrusted ? "" : " Run is off in this untrusted workspace.";
      return `Server ${state.version} is running from ${place}.${trust}`;
    }
  }
}

async function showMenu(state: State): Promise<void> {
  const command = (name: string) => () => vscode.commands.executeCommand(name);
  const install = { label: "$(cloud-download) Install Server", act: command(INSTALL) };
  const items = [
    ...(state.kind === "missing" ? [install] : []),
    { label: "$(debug-restart) Restart Server", act: command("actorlens.restart") },
    { label: "$(output) Show Log", act: command("actorlens.showLog") },
    { label: "$(type-hierarchy) Show Actors", act: command("actorlens.actors.focus") },
    { label: "$(gear) Open Settings", act: () => openSetting("@ext:actorlens.actorlens") },
    { label: "$(book) Get Started", act: command("actorlens.getStarted") },
  ];
  const choice = await vscode.window.showQuickPick(items, { title: withoutIcons(describe(state)) });
  await choice?.act();
}
