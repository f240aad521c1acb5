/** VS Code draws a hover's table with no gap between its columns, and takes no style for it. */

import * as vscode from "vscode";

export function withSpacedColumns(hover: vscode.Hover | null | undefined): typeof hover {
  for (const content of hover?.contents ?? []) {
    if (content instanceof vscode.MarkdownString) {
      // The server escapes each bar within a cell. The row of dashes must stay as it is.
      content.value = content.value.replace(/^\| (?!:--).*/gm, (row) =>
        row.replaceAll(" | ", " | &emsp;"),
      );
    }
  }
  return hover;
}
