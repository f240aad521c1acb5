/** Connects the server's lenses and links to the views that show them. */

import * as vscode from "vscode";
import { ActorsView } from "./actorsView";
import { CodeView } from "./codeView";
import { openExample } from "./example";
import { showFinder, takeOverIfHidden } from "./finder";
import { withSpacedColumns } from "./hover";
import { LayoutPanel } from "./layoutPanel";
import { RepeatedErrors } from "./neighbour";
import { COPY, type Opening, SHOW_CODE, SHOW_LAYOUT } from "./protocol";
import { RunLenses } from "./run/lenses";
import { RUN_COMMAND, RUN_WITH, type SampleCall, SHOW_RUN, STOP } from "./run/protocol";
import { Runs } from "./run/runs";
import { listCallsFiles } from "./run/testing";
import { Server } from "./server";
import { INSTALL, Setup } from "./setup/setup";
import { showStatus } from "./status";

const NOTICE_MILLISECONDS = 3000;
let server: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("actorlens", { log: true });
  const repeatedErrors = new RepeatedErrors((document) => started.pullDiagnostics(document));
  const lenses = new RunLenses(() => started.refreshLenses());
  const started: Server = new Server(new Setup(context, log), log, {
    provideDiagnostics: repeatedErrors.filter,
    executeCommand: (command, args, next) =>
      command === RUN_COMMAND ? runs.open(args[0] as SampleCall, "run") : next(command, args),
    provideCodeLenses: async (document, token, next) => {
      const found = await next(document, token);
      return found && lenses.added(found);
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
  const runs = new Runs(context, started, lenses);
  const layoutPanel = new LayoutPanel(context.extensionUri, started);
  const codeView = new CodeView(started);
  const { registerCommand } = vscode.commands;
  context.subscriptions.push(
    log,
    runs,
    lenses,
    listCallsFiles(started),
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
    registerCommand(
      SHOW_LAYOUT,
      atCursor(SHOW_LAYOUT, (e: Opening) => layoutPanel.open(e)),
    ),
    registerCommand(
      SHOW_CODE,
      atCursor(SHOW_CODE, (e: Opening) => codeView.open(e)),
    ),
    registerCommand(
      "actorlens.runMethod",
      atCursor(RUN_COMMAND, (e: SampleCall) => runs.open(e, "run")),
    ),
    registerCommand(
      RUN_WITH,
      atCursor(RUN_COMMAND, (e: SampleCall) => runs.open(e, "ask")),
    ),
    registerCommand(SHOW_RUN, (sample: SampleCall) => runs.open(sample, "show")),
    registerCommand(STOP, () => runs.stop()),
    registerCommand("actorlens.resetActor", () => runs.reset()),
    registerCommand("actorlens.saveCalls", () => runs.save()),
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
function atCursor<Argument>(command: string, act: (argument: Argument) => unknown) {
  return async (given?: Argument): Promise<void> => {
    const argument = given ?? (await lensAboveCursor(command))?.command?.arguments?.[0];
    if (argument) {
      await act(argument);
    } else {
      void vscode.window.showInformationMessage("Put the cursor in a distributed method first.");
    }
  };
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
