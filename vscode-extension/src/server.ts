/** Keeps one server running with the current settings. When it cannot, the user is told what to do. */

import * as vscode from "vscode";
import {
  ExecuteCommandRequest,
  type Middleware,
  WorkspaceSymbolRequest,
} from "vscode-languageclient/node";
import { Client } from "./client";
import { openSetting, tell } from "./notices";
import { OUTPUT_NOTIFICATION } from "./run/protocol";
import { INSTALL, type Program, SERVER_PATH, type Setup } from "./setup/setup";

const MOST_CRASHES = 4;
const CRASH_MEMORY_MILLISECONDS = 3 * 60 * 1000;

export type State =
  | { kind: "starting" | "missing" | "installing" }
  | { kind: "ready"; program: Program; version: string }
  | { kind: "failed"; message: string };

export class Server {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Its state has changed, or its answers may be different though no file is. */
  readonly onDidChange = this.changed.event;
  private readonly printed = new vscode.EventEmitter<{
    token: string;
    text: string;
    step?: string;
  }>();
  /** A run that was given this token has printed the text. */
  readonly onOutput = this.printed.event;
  state: State = { kind: "starting" };
  // Restarts and installs queue behind this, so that two servers never run at once.
  private running: Promise<Client | undefined> = Promise.resolve(undefined);
  private crashes: number[] = [];

  constructor(
    private readonly setup: Setup,
    private readonly log: vscode.LogOutputChannel,
    private readonly middleware: Middleware,
  ) {}

  restart(): void {
    this.running = this.stop().then(() => this.start());
  }

  async install(): Promise<void> {
    if (this.state.kind !== "installing") {
      this.enter({ kind: "installing" });
      this.running = this.stop()
        .then(() => this.setup.install())
        .then(() => this.start());
    }
    await this.running;
    const { state } = this as Server;
    if (state.kind === "ready" && state.program.origin !== "private") {
      const place = state.program.origin === "PATH" ? "is on PATH" : `is set in ${SERVER_PATH}`;
      void tell("information", `${state.program.command} stays in use, because it ${place}.`);
    }
  }

  async stop(): Promise<void> {
    const client = await this.running;
    // A server that has crashed cannot be stopped, and need not be.
    await client?.dispose().catch(() => undefined);
  }

  configure(change: vscode.ConfigurationChangeEvent): void {
    if (change.affectsConfiguration(SERVER_PATH)) {
      this.restart();
    } else if (change.affectsConfiguration("actorlens")) {
      void this.sendSettings();
    }
  }

  async sendSettings(): Promise<void> {
    await (await this.running)?.sendSettings();
    this.changed.fire();
  }

  async pullDiagnostics(document: vscode.TextDocument): Promise<void> {
    (await this.running)?.pullDiagnostics(document);
  }

  async refreshLenses(): Promise<void> {
    (await this.running)?.refreshLenses();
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

  private async client(): Promise<Client> {
    const client = await this.running;
    if (client === undefined) {
      throw new Error("the server is not running: click actorlens in the status bar");
    }
    return client;
  }

  private async start(): Promise<Client | undefined> {
    this.enter({ kind: "starting" });
    const program = await this.setup.find().catch((error: Error) => error);
    if (program instanceof Error) {
      return this.fail(program.message, { "Open Setting": () => openSetting(SERVER_PATH) });
    }
    if (program === undefined) {
      this.enter({ kind: "missing" });
      void this.setup.offer();
      return undefined;
    }
    this.log.info(`Starting ${program.command}`);
    const client = new Client(program, this.log, this.middleware, () => this.recover());
    client.onNotification(OUTPUT_NOTIFICATION, (output) => this.printed.fire(output));
    try {
      await client.start();
    } catch {
      return this.failToStart(program);
    }
    const version = client.initializeResult?.serverInfo?.version ?? "";
    this.enter({ kind: "ready", program, version });
    return client;
  }

  private recover(): void {
    if (this.state.kind !== "ready") {
      return;
    }
    this.running = Promise.resolve(undefined);
    const now = Date.now();
    this.crashes = [...this.crashes.filter((then) => now - then < CRASH_MEMORY_MILLISECONDS), now];
    if (this.crashes.length < MOST_CRASHES) {
      this.restart();
      return;
    }
    this.crashes = [];
    this.fail(`The actorlens server crashed ${MOST_CRASHES} times in a row, and is now off.`, {
      Restart: () => this.restart(),
      "Show Log": () => this.log.show(),
    });
  }

  private failToStart({ command, origin }: Program): undefined {
    const showLog = { "Show Log": () => this.log.show() };
    if (origin === "private") {
      const reinstall = () => vscode.commands.executeCommand(INSTALL);
      return this.fail("The actorlens server did not start. Its Python may have changed.", {
        Reinstall: reinstall,
        ...showLog,
      });
    }
    const advice =
      origin === "PATH" ? "Repair it, or take it off PATH" : "Change or clear the setting";
    return this.fail(`"${command}" did not start as the actorlens server. ${advice}.`, {
      "Open Setting": () => openSetting(SERVER_PATH),
      ...showLog,
    });
  }

  private fail(message: string, actions: Record<string, () => unknown>): undefined {
    this.log.error(message);
    this.enter({ kind: "failed", message });
    void tell("error", message, actions);
    return undefined;
  }

  private enter(state: State): void {
    this.state = state;
    void vscode.commands.executeCommand("setContext", "actorlens.server", state.kind);
    this.changed.fire();
  }
}
