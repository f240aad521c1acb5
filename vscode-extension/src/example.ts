/** Opens the user's own copy of the example, whose edits are kept. */

import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";

export async function openExample(context: vscode.ExtensionContext): Promise<void> {
  const folder = path.join(context.globalStorageUri.fsPath, "example");
  await fs.cp(context.asAbsolutePath("example"), folder, { recursive: true, force: false });
  const file = vscode.Uri.file(path.join(folder, "Bank.swift"));
  await vscode.window.showTextDocument(file, { preview: false });
}
