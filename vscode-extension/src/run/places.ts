/** From a position in a run's report to one in the editor. */

import * as path from "node:path";
import * as vscode from "vscode";
import type { Position } from "./protocol";

export async function locate({ file, line, column }: Position): Promise<vscode.Location> {
  // A buffer that has no file is named by its URI.
  const uri = path.isAbsolute(file) ? vscode.Uri.file(file) : vscode.Uri.parse(file);
  const document = await vscode.workspace.openTextDocument(uri);
  const { text, lineNumber } = document.lineAt(Math.min(line ?? 1, document.lineCount) - 1);
  // The server counts code points, and VS Code counts UTF-16 units.
  const character = [...text].slice(0, (column ?? 1) - 1).join("").length;
  return new vscode.Location(uri, new vscode.Position(lineNumber, character));
}

export async function reveal(position: Position): Promise<void> {
  const { uri, range } = await locate(position);
  const source = vscode.window.visibleTextEditors.find((e) => e.document.languageId === "swift");
  const viewColumn = source?.viewColumn ?? vscode.ViewColumn.One;
  await vscode.window.showTextDocument(uri, { viewColumn, selection: range });
}
