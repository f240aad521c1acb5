/** One connection to one server process. It shows no failure itself, and never restarts. */

import * as vscode from "vscode";
import {
  CloseAction,
  CodeLensRequest,
  DidChangeConfigurationNotification,
  DocumentDiagnosticRequest,
  ErrorAction,
  LanguageClient,
  type Middleware,
  ShowMessageRequest,
} from "vscode-languageclient/node";
import { offersEditing } from "./neighbour";
import { CLIENT_COMMANDS } from "./protocol";
import type { Program } from "./setup/setup";

export class Client extends LanguageClient {
  constructor(
    { command, args }: Program,
    log: vscode.LogOutputChannel,
    middleware: Middleware,
    closed: () => void,
  ) {
    super(
      "actorlens",
      "actorlens",
      { command, args },
      {
        documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "swift" })),
        initializationOptions: () => ({ ...settings(), trusted: vscode.workspace.isTrusted }),
        markdown: { isTrusted: { enabledCommands: CLIENT_COMMANDS } },
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue }),
          closed: () => {
            closed();
            return { action: CloseAction.DoNotRestart, message: "The server ended." };
          },
        },
        outputChannel: log,
        // The settings need resolving first, which `sendSettings` does.
        middleware: { ...middleware, workspace: { didChangeConfiguration: async () => undefined } },
      },
    );
    this.registerFeature({
      fillClientCapabilities: (capabilities) => {
        const actorlensCommands = [...CLIENT_COMMANDS, "editor.action.triggerParameterHints"];
        capabilities.experimental = { actorlensCommands };
      },
      initialize: () => undefined,
      getState: () => ({ kind: "static" }),
      clear: () => undefined,
    });
    // The server waits for the answer, and a notification can hide before it is read.
    this.onRequest(ShowMessageRequest.type, ({ message, actions = [] }) => {
      const items = actions.map((each) => ({
        ...each,
        isCloseAffordance: each.title === "Cancel",
      }));
      return vscode.window.showWarningMessage(message, { modal: true }, ...items);
    });
  }

  /**
   * Only logs. The library would put up a lasting notice for each message sent to a server that has
   * just died. The server announces its own faults, and VS Code shows a refused command or rename.
   */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  sendSettings(): Promise<void> {
    const params = { settings: { actorlens: settings() } };
    return this.sendNotification(DidChangeConfigurationNotification.type, params);
  }

  refreshLenses(): void {
    for (const { document } of vscode.window.visibleTextEditors) {
      const provider = this.getFeature(CodeLensRequest.method).getProvider(document);
      provider?.onDidChangeCodeLensEmitter.fire();
    }
  }

  pullDiagnostics(document: vscode.TextDocument): void {
    const provider = this.getFeature(DocumentDiagnosticRequest.method).getProvider(document);
    provider?.onDidChangeDiagnosticsEmitter.fire();
  }
}

function settings(): object {
  const section = vscode.workspace.getConfiguration().get<object>("actorlens");
  return { ...section, editing: offersEditing() };
}
