/** Finds and starts the language server. When it cannot, the user is told what to do. */

import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";
import which from "which";

const SETTING = "actorlens.serverPath";

export async function startServer(
  log: vscode.LogOutputChannel,
  middleware: Middleware,
): Promise<LanguageClient | undefined> {
  const settings = vscode.workspace.getConfiguration();
  const configured = settings.get<string>(SETTING, "").trim();
  const command = await which(configured ? expand(configured) : "actorlens", { nothrow: true });
  if (command === null) {
    void offerSetting(
      configured
        ? `${SETTING} is "${configured}", which is not a program that can be run.`
        : 'The actorlens program is not on PATH. Run "make install" in your clone of actorlens, ' +
            `then set ${SETTING} to the path that it prints.`,
    );
    return undefined;
  }
  const client = new LanguageClient(
    "actorlens",
    "actorlens",
    { command, args: ["serve", "--stdio"] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "swift" })),
      initializationOptions: {
        trusted: vscode.workspace.isTrusted,
        module: settings.get<string>("actorlens.module", "").trim(),
        timeout: settings.get<number>("actorlens.timeout"),
      },
      // The failure is reported once, below, with a way out.
      initializationFailedHandler: () => false,
      outputChannel: log,
      middleware,
    },
  );
  try {
    await client.start();
    return client;
  } catch (error) {
    log.error(String(error));
    void offerSetting(`"${command}" did not start as the actorlens server.`, log);
    return undefined;
  }
}

function expand(configured: string): string {
  if (/^~[/\\]/.test(configured)) {
    return path.join(os.homedir(), configured.slice(2));
  }
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  return folder && /[/\\]/.test(configured) ? path.resolve(folder, configured) : configured;
}

async function offerSetting(message: string, log?: vscode.LogOutputChannel): Promise<void> {
  const actions = log ? ["Open Setting", "Show Log"] : ["Open Setting"];
  const choice = await vscode.window.showErrorMessage(message, ...actions);
  if (choice === "Open Setting") {
    await vscode.commands.executeCommand("workbench.action.openSettings", SETTING);
  } else if (choice === "Show Log") {
    log?.show();
  }
}
