/** Finds the server: a setting, then PATH, then a private environment, which it offers to make. */

import { readdirSync } from "node:fs";
import * as os from "node:os";
import * as vscode from "vscode";
import which from "which";
import { openSetting, tell } from "../notices";
import { Environments } from "./environments";
import { InstallError, install } from "./installer";
import { expand } from "./paths";

export const INSTALL = "actorlens.install";
export const SERVER_PATH = "actorlens.serverPath";
const DECLINED = "declinedInstall";
const SERVE = ["serve", "--stdio"];

export interface Program {
  command: string;
  args: string[];
  origin: "setting" | "PATH" | "private";
}

export class Setup {
  private readonly wheel: string;
  private readonly environments: Environments;
  private hasOffered = false;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
  ) {
    const [name] = readdirSync(context.asAbsolutePath("wheel"));
    this.wheel = context.asAbsolutePath(`wheel/${name}`);
    const root = vscode.Uri.joinPath(context.globalStorageUri, "environments");
    this.environments = new Environments(root.fsPath, this.wheel);
  }

  /** Undefined if there is none yet. Throws if the setting names something that cannot be run. */
  async find(): Promise<Program | undefined> {
    const configured = await configuredProgram(SERVER_PATH);
    if (configured) {
      return { command: configured, args: SERVE, origin: "setting" };
    }
    const onPath = await which("actorlens", { nothrow: true });
    if (onPath) {
      return { command: onPath, args: SERVE, origin: "PATH" };
    }
    const python = await this.environments.python();
    // `-I` keeps the workspace, which is the current folder, off the import path.
    const args = ["-I", "-m", "actorlens_server", ...SERVE];
    return python === undefined ? undefined : { command: python, args, origin: "private" };
  }

  /** Asks once in a window. An environment from an earlier release is renewed without asking. */
  async offer(): Promise<void> {
    if (this.hasOffered) {
      return;
    }
    this.hasOffered = true;
    const accept = () => vscode.commands.executeCommand(INSTALL);
    if (await this.environments.wereAccepted()) {
      await accept();
    } else if (!this.context.globalState.get(DECLINED)) {
      await tell(
        "information",
        "actorlens needs its server to check and run distributed actors. Install it into the " +
          "extension's own folder? This downloads about 60 MB of libraries.",
        {
          Install: accept,
          "Use My Own": () => openSetting(SERVER_PATH),
          "Don't Ask Again": () => this.context.globalState.update(DECLINED, true),
        },
      );
    }
  }

  /** Shows its progress, and what to do if it fails. */
  async install(): Promise<void> {
    this.hasOffered = true;
    const aborter = new AbortController();
    const ways = {
      "Try Again": () => vscode.commands.executeCommand(INSTALL),
      "Show Log": () => this.log.show(),
    };
    const location = vscode.ProgressLocation.Notification;
    try {
      const hasEngine = await vscode.window.withProgress(
        { location, title: "actorlens", cancellable: true },
        (progress, token) => {
          token.onCancellationRequested(() => aborter.abort());
          return this.fill(progress, aborter.signal);
        },
      );
      if (!hasEngine) {
        const message =
          "actorlens is installed, but without its embedded engine for Run: llvmlite could not " +
          "be installed. It has no build for Intel Macs or musl. Elsewhere, the log has the cause.";
        void tell("warning", message, ways);
      }
    } catch (error) {
      if (!aborter.signal.aborted) {
        this.log.error(error as Error);
        const opening = error instanceof InstallError ? "" : "The server could not be installed. ";
        void tell("error", opening + (error as Error).message, ways);
      }
    }
  }

  private async fill(
    progress: vscode.Progress<{ message: string; increment: number }>,
    signal: AbortSignal,
  ): Promise<boolean> {
    const python = await configuredProgram("actorlens.python");
    return this.environments.replace((folder) =>
      install({
        wheel: this.wheel,
        folder,
        python,
        signal,
        log: (text) => this.log.info(text),
        step: (title, increment) => progress.report({ message: `${title}…`, increment }),
      }),
    );
  }
}

async function configuredProgram(setting: string): Promise<string | undefined> {
  const given = vscode.workspace.getConfiguration().get<string>(setting)?.trim();
  if (!given) {
    return undefined;
  }
  // A relative path in the user's own settings would start a program of the workspace's.
  const trusted = vscode.workspace.isTrusted ? vscode.workspace.workspaceFolders : [];
  const folders = trusted?.map((each) => each.uri.fsPath) ?? [];
  for (const candidate of expand(given, { home: os.homedir(), folders })) {
    const found = await which(candidate, { nothrow: true });
    if (found) {
      return found;
    }
  }
  throw new Error(`${setting} is "${given}", which is not a program to run. Change or clear it.`);
}
