/** Beside the official Swift extension, actorlens adds what that lacks and repeats nothing. */

import * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

const OFFICIAL = ["swiftlang.swift-vscode", "sswg.swift-lang"];
const COMPILER = /sourcekit|swiftc/i;
const HIDE = "actorlens.hideRepeatedErrors";

export function offersEditing(): boolean {
  const choice = vscode.workspace.getConfiguration().get("actorlens.editing");
  return choice === "auto"
    ? !OFFICIAL.some((id) => vscode.extensions.getExtension(id))
    : choice === "on" || choice === true;
}

/**
 * Leaves out an error on a line where the compiler has one. That goes by what is shown, and not by
 * what is installed, since the official extension may have no toolchain.
 */
export class RepeatedErrors implements vscode.Disposable {
  private readonly hiddenLines = new Map<string, string>();
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly pull: (document: vscode.TextDocument) => void) {
    this.subscriptions = [
      vscode.languages.onDidChangeDiagnostics(() => this.update()),
      vscode.workspace.onDidChangeConfiguration(() => this.update()),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.hiddenLines.delete(`${uri}`)),
    ];
  }

  readonly filter: Middleware["provideDiagnostics"] = async (document, previous, token, next) => {
    const report = await next(document, previous, token);
    if (report?.kind !== "full") {
      return report;
    }
    const uri = document instanceof vscode.Uri ? document : document.uri;
    const lines = compilerLines(uri);
    this.hiddenLines.set(`${uri}`, lines.join());
    const items = report.items.filter((e) => !(isError(e) && lines.includes(e.range.start.line)));
    return { ...report, items };
  };

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private update(): void {
    for (const document of vscode.workspace.textDocuments) {
      const hidden = this.hiddenLines.get(`${document.uri}`);
      if (hidden !== undefined && hidden !== compilerLines(document.uri).join()) {
        this.hiddenLines.delete(`${document.uri}`);
        this.pull(document);
      }
    }
  }
}

function compilerLines(uri: vscode.Uri): number[] {
  const isHiding = vscode.workspace.getConfiguration().get<boolean>(HIDE);
  return (isHiding ? vscode.languages.getDiagnostics(uri) : [])
    .filter((each) => isError(each) && COMPILER.test(each.source ?? ""))
    .map((each) => each.range.start.line);
}

function isError(diagnostic: vscode.Diagnostic): boolean {
  return diagnostic.severity === vscode.DiagnosticSeverity.Error;
}
