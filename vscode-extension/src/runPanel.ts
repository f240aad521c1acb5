/** The Run panel: one method's arguments and the outcome of its latest run, never an older one. */

import * as path from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { makeCall, makeForm } from "./form";
import { createPage } from "./page";
import {
  type Field,
  type Form,
  type FromPanel,
  PARAMETERS_COMMAND,
  type Parameters,
  type Position,
  type Report,
  RUN_COMMAND,
  type SampleCall,
  type ToPanel,
} from "./protocol";
import type { Server } from "./server";

interface Method {
  sample: SampleCall;
  form: Form;
}

export class RunPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private method: Method | undefined;
  private currentRun: vscode.CancellationTokenSource | undefined;
  private editorColumn = vscode.ViewColumn.One;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
  ) {}

  async open(sample: SampleCall): Promise<void> {
    if (!vscode.workspace.isTrusted) {
      return offerTrust();
    }
    const last = this.context.workspaceState.get<Field[]>(storageKey(sample), []);
    this.method = await this.lookUp(sample, last);
    this.stop();
    this.editorColumn = vscode.window.activeTextEditor?.viewColumn ?? this.editorColumn;
    if (this.panel) {
      this.panel.reveal();
      this.post({ kind: "form", form: this.method.form });
    } else {
      this.panel = this.createPanel();
    }
    this.panel.title = `Run ${this.method.form.name}`;
  }

  dispose(): void {
    this.panel?.dispose();
  }

  /** The method as its file now declares it. */
  private async lookUp(sample: SampleCall, last: Field[]): Promise<Method> {
    const parameters = await this.server.execute<Parameters>(PARAMETERS_COMMAND, sample);
    return { sample: { ...parameters.sample, uri: sample.uri }, form: makeForm(parameters, last) };
  }

  private createPanel(): vscode.WebviewPanel {
    const panel = createPage(this.context.extensionUri, "run");
    panel.webview.onDidReceiveMessage((message: FromPanel) => this.receive(message));
    panel.onDidDispose(() => {
      this.stop();
      this.panel = undefined;
    });
    return panel;
  }

  private async receive(message: FromPanel): Promise<void> {
    switch (message.kind) {
      case "ready":
        return this.method && this.post({ kind: "form", form: this.method.form });
      case "run":
        return this.run(message.texts);
      case "stop":
        return this.stop();
      case "reveal":
        return reveal(message.position, this.editorColumn);
    }
  }

  private async run(texts: string[]): Promise<void> {
    if (this.method === undefined) {
      return;
    }
    const { sample, form } = this.method;
    form.fields = form.fields.map((field, index) => ({ ...field, text: texts[index] ?? "" }));
    void this.context.workspaceState.update(storageKey(sample), form.fields);
    this.stop();
    this.currentRun = new vscode.CancellationTokenSource();
    const { token } = this.currentRun;
    const answer = await this.answer(this.method, token).catch(
      (error: Error): ToPanel => ({ kind: "refusal", message: error.message }),
    );
    if (!token.isCancellationRequested) {
      this.post(answer);
    }
  }

  /** An edit may have changed the parameters. The page then gets a new form, and runs that. */
  private async answer(shown: Method, token: vscode.CancellationToken): Promise<ToPanel> {
    const current = await this.lookUp(shown.sample, shown.form.fields);
    if (!token.isCancellationRequested && !isDeepStrictEqual(current.form, shown.form)) {
      this.method = current;
      return { kind: "form", form: current.form };
    }
    const call = makeCall(current.sample, current.form.fields);
    return { kind: "report", report: await this.server.execute<Report>(RUN_COMMAND, call, token) };
  }

  private stop(): void {
    this.currentRun?.cancel();
    this.currentRun?.dispose();
    this.currentRun = undefined;
  }

  private post(message: ToPanel): void {
    void this.panel?.webview.postMessage(message);
  }
}

function storageKey(sample: SampleCall): string {
  return `${sample.uri} ${sample.calls[0].target}`;
}

async function offerTrust(): Promise<void> {
  const manage = "Manage Workspace Trust";
  if (await vscode.window.showWarningMessage("Run needs a trusted workspace.", manage)) {
    await vscode.commands.executeCommand("workbench.trust.manage");
  }
}

async function reveal(position: Position, viewColumn: vscode.ViewColumn): Promise<void> {
  // A buffer that has no file is named by its URI.
  const { file } = position;
  const uri = path.isAbsolute(file) ? vscode.Uri.file(file) : vscode.Uri.parse(file);
  const document = await vscode.workspace.openTextDocument(uri);
  const line = document.lineAt(Math.min(position.line ?? 1, document.lineCount) - 1);
  // The server counts code points, and VS Code counts UTF-16 units.
  const character = [...line.text].slice(0, (position.column ?? 1) - 1).join("").length;
  const place = new vscode.Position(line.lineNumber, character);
  await vscode.window.showTextDocument(document, {
    viewColumn,
    selection: new vscode.Range(place, place),
  });
}
