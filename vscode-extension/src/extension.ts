/** Connects the server's lenses and links to the views that show them. */

import * as vscode from "vscode";
import { ActorsView } from "./actorsView";
import { CodeView } from "./codeView";
import { openExample } from "./example";
import { showFinder, takeOverIfHidden } from "./finder";
import { withSpacedColumns } from "./hover";
import { LayoutPanel } from "./layoutPanel";
import { RepeatedErrors } from "./neighbour";
import {
  COPY,
  type Opening,
  RUN_COMMAND,
  type SampleCall,
  SHOW_CODE,
  SHOW_LAYOUT,
} from "./protocol";
import { RunPanel } from "./runPanel";
import { Server } from "./server";
import { INSTALL, Setup } from "./setup/setup";
import { showStatus } from "./status";

const NOTICE_MILLISECONDS = 3000;
let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("actorlens", { log: true });
  const repeatedErrors = new RepeatedErrors((document) => started.pullDiagnostics(document));
  const started: Server = new Server(new Setup(context, log), log, {
    provideDiagnostics: repeatedErrors.filter,
    executeCommand: async (command, args, next) => {
      if (command !== RUN_COMMAND) {
        return next(command, args);
      }
      await runPanel.open(args[0] as SampleCall);
      // The walkthrough waits for this.
      await vscode.commands.executeCommand("setContext", "actorlens.hasRun", true);
    },
    provideHover: async (document, position, token, next) =>
      withSpacedColumns(await next(document, position, token)),
    provideWorkspaceSymbols: async (query, token, next) => {
      const symbols = await next(query, token);
      if (!token.isCancellationRequested) {
        takeOverIfHidden(started, query, symbols ?? []);
      }
      return symbols;
    },
  });
  const runPanel = new RunPanel(context, started);
  const layoutPanel = new LayoutPanel(context.extensionUri, started);
  const codeView = new CodeView(started);
  const { registerCommand } = vscode.commands;
  context.subscriptions.push(
    log,
    runPanel,
    layoutPanel,
    codeView,
    repeatedErrors,
    new ActorsView(started),
    showStatus(started),
    registerCommand(INSTALL, () => started.install()),
    registerCommand("actorlens.showLog", () => log.show()),
    registerCommand("actorlens.openExample", () => openExample(context)),
    registerCommand("actorlens.getStarted", () =>
      vscode.commands.executeCommand(
        "workbench.action.openWalkthrough",
        `${context.extension.id}#start`,
      ),
    ),
    registerCommand("actorlens.restart", () => started.restart()),
    registerCommand(SHOW_LAYOUT, (given?: Opening) => open(layoutPanel, SHOW_LAYOUT, given)),
    registerCommand(SHOW_CODE, (given?: Opening) => open(codeView, SHOW_CODE, given)),
    registerCommand("actorlens.find", () => showFinder(started, "")),
    registerCommand(COPY, copy),
    vscode.extensions.onDidChange(() => started.sendSettings()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => started.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => started.configure(change)),
  );
  server = started;
  started.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}

/** From the Command Palette there is no argument, and the nearest lens above the cursor gives it. */
async function open(
  view: LayoutPanel | CodeView,
  command: string,
  given: Opening | undefined,
): Promise<void> {
  const opening = given ?? (await lensAboveCursor(command))?.command?.arguments?.[0];
  if (opening) {
    await view.open(opening);
  } else {
    void vscode.window.showInformationMessage("Put the cursor in a distributed method first.");
  }
}

async function lensAboveCursor(command: string): Promise<vscode.CodeLens | undefined> {
  const editor = vscode.window.activeTextEditor;
  if (editor === undefined) {
    return undefined;
  }
  const lenses = await vscode.commands.executeCommand<vscode.CodeLens[]>(
    "vscode.executeCodeLensProvider",
    editor.document.uri,
  );
  const line = editor.selection.active.line;
  return lenses.filter((e) => e.command?.command === command && e.range.start.line <= line).at(-1);
}

async function copy(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage("Copied", NOTICE_MILLISECONDS);
}
