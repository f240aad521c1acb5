/** Keeps one server running with the current settings, and sends its Run lenses to the panel. */

import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient } from "vscode-languageclient/node";
import { withSpacedColumns } from "./hover";
import { RunPanel } from "./panel";
import { RUN_COMMAND, type SampleCall } from "./protocol";
import { startServer } from "./server";

// Restarts queue behind this, so that two servers never run at once.
let running: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("actorlens", { log: true });
  const panel = new RunPanel(context, execute);
  const restart = () => {
    running = deactivate().then(() =>
      startServer(log, {
        executeCommand: (command, args, next) =>
          command === RUN_COMMAND ? panel.open(args[0] as SampleCall) : next(command, args),
        provideHover: async (document, position, token, next) =>
          withSpacedColumns(await next(document, position, token)),
      }),
    );
  };
  context.subscriptions.push(
    log,
    panel,
    vscode.commands.registerCommand("actorlens.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("actorlens")) {
        restart();
      }
    }),
  );
  restart();
}

export async function deactivate(): Promise<void> {
  const client = await running;
  // A server that has crashed cannot be stopped, and need not be.
  await client?.dispose().catch(() => undefined);
}

async function execute<Answer>(
  command: string,
  argument: object,
  token?: vscode.CancellationToken,
): Promise<Answer> {
  const client = await running;
  if (client === undefined) {
    throw new Error("the actorlens server is not running");
  }
  return client.sendRequest(ExecuteCommandRequest.type, { command, arguments: [argument] }, token);
}
