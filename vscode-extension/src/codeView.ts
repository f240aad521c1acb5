/** A read-only editor with one method's compiled code, which follows edits while it is in sight. */

import * as vscode from "vscode";
import { Follower } from "./follower";
import { besideSource } from "./page";
import { EMIT_COMMAND, type Listing, type Opening, type Stage, type Types } from "./protocol";
import type { Server } from "./server";

// package.json gives a file of this name its colours.
const URI = vscode.Uri.from({ scheme: "actorlens", path: "/Compiled code" });
const STAGES: Record<Stage, string> = { ir: "actorlens IR", llvm: "LLVM IR", asm: "Assembly" };
const SHOW_STAGE = "actorlens.showStage";
const PAUSE_MILLISECONDS = 600;

export class CodeView implements vscode.Disposable {
  private readonly textChanged = new vscode.EventEmitter<vscode.Uri>();
  private readonly lensesChanged = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable[];
  private follower: Follower | undefined;
  private types: Types = {};
  private stage: Stage = "ir";
  private text = "// Click IR above a distributed method.";
  private isStale = false;

  constructor(private readonly server: Server) {
    this.subscriptions = [
      this.textChanged,
      this.lensesChanged,
      vscode.workspace.registerTextDocumentContentProvider(URI.scheme, {
        onDidChange: this.textChanged.event,
        provideTextDocumentContent: () => this.text,
      }),
      vscode.languages.registerCodeLensProvider(
        { scheme: URI.scheme },
        { onDidChangeCodeLenses: this.lensesChanged.event, provideCodeLenses: () => this.lenses() },
      ),
      vscode.commands.registerCommand(SHOW_STAGE, (stage?: Stage) => this.showStage(stage)),
      vscode.window.onDidChangeVisibleTextEditors(() => this.isStale && this.refreshIfSeen()),
    ];
  }

  async open({ types, ...anchor }: Opening): Promise<void> {
    this.follower?.dispose();
    const refresh = () => this.refreshIfSeen();
    this.follower = new Follower(anchor, this.server, refresh, PAUSE_MILLISECONDS);
    this.types = types ?? {};
    this.show("// Compiling…");
    const viewColumn = editor()?.viewColumn ?? besideSource();
    await vscode.window.showTextDocument(URI, { viewColumn, preview: false });
    await this.refresh();
  }

  dispose(): void {
    this.follower?.dispose();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private async showStage(given: Stage | undefined): Promise<void> {
    const items = stages().map(([stage, label]) => ({ stage, label }));
    this.stage = given ?? (await vscode.window.showQuickPick(items))?.stage ?? this.stage;
    this.lensesChanged.fire();
    await this.refresh();
  }

  private lenses(): vscode.CodeLens[] {
    return stages().map(([stage, label]) => {
      const title = stage === this.stage ? `$(check) ${label}` : label;
      const command = { title, command: SHOW_STAGE, arguments: [stage] };
      return new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command);
    });
  }

  private refreshIfSeen(): void {
    this.isStale = true;
    if (editor()) {
      void this.refresh();
    }
  }

  private async refresh(): Promise<void> {
    this.isStale = false;
    const details = { stage: this.stage, types: this.types };
    const answer = await this.follower?.ask<Listing>(EMIT_COMMAND, details);
    if (answer) {
      this.show(answer instanceof Error ? answer.message.replace(/^/gm, "// ") : answer.text);
    }
  }

  private show(text: string): void {
    this.text = text;
    this.textChanged.fire(URI);
  }
}

function stages(): [Stage, string][] {
  return Object.entries(STAGES) as [Stage, string][];
}

function editor(): vscode.TextEditor | undefined {
  return vscode.window.visibleTextEditors.find(
    ({ document }) => document.uri.scheme === URI.scheme,
  );
}
