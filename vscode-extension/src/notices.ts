/** Messages with buttons. What they quote stays text, though VS Code would make links of it. */

import * as vscode from "vscode";

const SHOW = {
  information: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

export async function tell(
  kind: keyof typeof SHOW,
  message: string,
  actions: Record<string, () => unknown> = {},
): Promise<void> {
  const choice = await SHOW[kind](message.replaceAll("](", "]\u200b("), ...Object.keys(actions));
  await (choice && actions[choice]?.());
}

export function openSetting(name: string): Thenable<unknown> {
  return vscode.commands.executeCommand("workbench.action.openSettings", name);
}

/** For a label or a detail in a list, where `$(name)` would become an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}

/** If not, the user is offered the way to trust the workspace. */
export function mayRun(): boolean {
  if (!vscode.workspace.isTrusted) {
    void tell("warning", "Run needs a trusted workspace.", {
      "Manage Workspace Trust": () => vscode.commands.executeCommand("workbench.trust.manage"),
    });
  }
  return vscode.workspace.isTrusted;
}
