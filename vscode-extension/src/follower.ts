/** Keeps hold of one method while its file is edited, and says when an answer may be out of date. */

import * as vscode from "vscode";
import type { Anchor } from "./protocol";
import type { Server } from "./server";

export class Follower implements vscode.Disposable {
  private readonly subscriptions: vscode.Disposable[];
  private timer: NodeJS.Timeout | undefined;
  private asking: vscode.CancellationTokenSource | undefined;

  /** `refresh` is called once changes have paused for `delay` milliseconds. */
  constructor(
    private anchor: Anchor,
    private readonly server: Server,
    private readonly refresh: () => void,
    private readonly delay: number,
  ) {
    const changed = () => this.changed();
    // Any file can declare a type that the method takes.
    const watcher = vscode.workspace.createFileSystemWatcher("**/*.swift");
    this.subscriptions = [
      watcher,
      watcher.onDidChange(changed),
      watcher.onDidCreate(changed),
      watcher.onDidDelete(changed),
      server.onDidChange(changed),
      vscode.workspace.onDidChangeTextDocument((event) => this.edited(event)),
      vscode.workspace.onDidCloseTextDocument((document) => this.closed(document)),
      vscode.workspace.onDidRenameFiles((event) => this.renamed(event)),
    ];
  }

  /** Undefined if an edit or a later question has overtaken this one. */
  async ask<Answer extends { anchor: Anchor }>(
    command: string,
    details: object,
  ): Promise<Answer | Error | undefined> {
    this.cancel();
    this.asking = new vscode.CancellationTokenSource();
    const { token } = this.asking;
    const answer = await this.server
      .execute<Answer>(command, { ...this.anchor, ...details }, token)
      .catch((error: Error) => new Error(error.message));
    if (token.isCancellationRequested) {
      return undefined;
    }
    if (!(answer instanceof Error)) {
      this.anchor = answer.anchor;
    }
    return answer;
  }

  dispose(): void {
    this.cancel();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.asking?.cancel();
    this.asking?.dispose();
    this.asking = undefined;
  }

  private changed(): void {
    this.cancel();
    this.timer = setTimeout(this.refresh, this.delay);
  }

  private isHome(uri: vscode.Uri): boolean {
    return uri.toString() === vscode.Uri.parse(this.anchor.uri).toString();
  }

  private edited({ document, contentChanges }: vscode.TextDocumentChangeEvent): void {
    if (this.isHome(document.uri)) {
      const position = contentChanges.reduce(carried, this.anchor.position);
      this.anchor = { ...this.anchor, position };
    }
    if (document.languageId === "swift" && contentChanges.length > 0) {
      this.changed();
    }
  }

  /** Closing may discard edits, and later ones on disk go unseen. */
  private closed(document: vscode.TextDocument): void {
    if (this.isHome(document.uri)) {
      this.anchor = { ...this.anchor, position: null };
    }
    if (document.languageId === "swift") {
      this.changed();
    }
  }

  private renamed({ files }: vscode.FileRenameEvent): void {
    const file = files.find(({ oldUri }) => this.isHome(oldUri));
    if (file) {
      this.anchor = { ...this.anchor, uri: file.newUri.toString() };
      this.changed();
    }
  }
}

/** Null once the text around it is replaced, since another method may then stand there. */
function carried(
  place: Anchor["position"],
  { range, text }: vscode.TextDocumentContentChangeEvent,
): Anchor["position"] {
  const position = place && new vscode.Position(place.line, place.character);
  if (position === null || position.isBeforeOrEqual(range.start)) {
    return place;
  }
  if (position.isBefore(range.end)) {
    return null;
  }
  const lines = text.split(/\r\n|\r|\n/);
  const end = (lines.length === 1 ? range.start.character : 0) + (lines.at(-1)?.length ?? 0);
  const isOnLastLine = position.line === range.end.line;
  return {
    line: position.line - range.end.line + range.start.line + lines.length - 1,
    character: position.character + (isOnLastLine ? end - range.end.character : 0),
  };
}
