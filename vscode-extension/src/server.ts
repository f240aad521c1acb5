/** Keeps one server running with the current settings. When it cannot, the user is told what to do. */

import * as os from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import {
  ExecuteCommandRequest,
  LanguageClient,
  type Middleware,
  type StaticFeature,
  WorkspaceSymbolRequest,
} from "vscode-languageclient/node";
import which from "which";
import { CLIENT_COMMANDS } from "./protocol";

const SETTING = "actorlens.serverPath";

const OWN_COMMANDS: StaticFeature = {
  fillClientCapabilities: (capabilities) => {
    capabilities.experimental = { actorlensCommands: CLIENT_COMMANDS };
  },
  initialize: () => undefined,
  getState: () => ({ kind: "static" }),
  clear: () => undefined,
};

export class Server {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Its answers may now be different, though no file is. */
  readonly onDidChange = this.changed.event;
  // Restarts queue behind this, so that two servers never run at once.
  private running: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  constructor(
    private readonly log: vscode.LogOutputChannel,
    private readonly middleware: Middleware,
  ) {}

  restart(): void {
    this.running = this.stop().then(() => start(this.log, this.middleware));
    this.changed.fire();
  }

  async stop(): Promise<void> {
    const client = await this.running;
    // A server that has crashed cannot be stopped, and need not be.
    await client?.dispose().catch(() => undefined);
  }

  /** The server has registered for the other settings, so the client passes them on by itself. */
  configure(change: vscode.ConfigurationChangeEvent): void {
    if (change.affectsConfiguration(SETTING)) {
      this.restart();
    } else if (change.affectsConfiguration("actorlens")) {
      this.changed.fire();
    }
  }

  async execute<Answer>(
    command: string,
    argument: object,
    token?: vscode.CancellationToken,
  ): Promise<Answer> {
    const request = { command, arguments: [argument] };
    return (await this.client()).sendRequest(ExecuteCommandRequest.type, request, token);
  }

  async symbols(query: string): Promise<vscode.SymbolInformation[]> {
    const client = await this.client();
    const found = await client.sendRequest(WorkspaceSymbolRequest.type, { query });
    return (await client.protocol2CodeConverter.asSymbolInformations(found)) ?? [];
  }

  private async client(): Promise<LanguageClient> {
    const client = await this.running;
    if (client === undefined) {
      throw new Error("the actorlens server is not running");
    }
    return client;
  }
}

async function start(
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
      initializationOptions: () => ({
        ...vscode.workspace.getConfiguration().get<object>("actorlens"),
        trusted: vscode.workspace.isTrusted,
      }),
      markdown: { isTrusted: { enabledCommands: CLIENT_COMMANDS } },
      // The failure is reported once, below, with a way out.
      initializationFailedHandler: () => false,
      outputChannel: log,
      middleware,
    },
  );
  client.registerFeature(OWN_COMMANDS);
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
