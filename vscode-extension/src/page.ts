/** A webview beside the editor, which can load the extension's own files and nothing else. */

import * as vscode from "vscode";

export function createPage(
  root: vscode.Uri,
  name: "run" | "layout",
  preserveFocus = false,
): vscode.WebviewPanel {
  const place = { viewColumn: besideSource(), preserveFocus };
  const panel = vscode.window.createWebviewPanel(`actorlens.${name}`, "", place, {
    enableScripts: true,
    retainContextWhenHidden: true,
    localResourceRoots: [root],
  });
  const { webview } = panel;
  const address = (file: string) => webview.asWebviewUri(vscode.Uri.joinPath(root, file));
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src ${webview.cspSource}`;
  webview.html = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="stylesheet" href="${address("media/page.css")}">
<link rel="stylesheet" href="${address(`media/${name}.css`)}">
</head>
<body><script src="${address(`dist/${name}.js`)}"></script></body>
</html>`;
  return panel;
}

/** A click on a lens leaves the focus where it was, which may be in a view that is already beside. */
export function besideSource(): vscode.ViewColumn {
  const editors = [vscode.window.activeTextEditor, ...vscode.window.visibleTextEditors];
  const column = editors.find((each) => each?.document.languageId === "swift")?.viewColumn;
  return column === undefined ? vscode.ViewColumn.Beside : column + 1;
}
