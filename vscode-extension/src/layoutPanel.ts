/** The Layout panel: one method's buffers, as its source now stands. */

import * as vscode from "vscode";
import { Follower } from "./follower";
import { createPage } from "./page";
import {
  COPY,
  type FromLayout,
  LAYOUT_COMMAND,
  type Layout,
  type Opening,
  type ToLayout,
  type Types,
} from "./protocol";
import type { Server } from "./server";

const PAUSE_MILLISECONDS = 200;

export class LayoutPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private follower: Follower | undefined;
  private types: Types = {};

  constructor(
    private readonly root: vscode.Uri,
    private readonly server: Server,
  ) {}

  open({ types, ...anchor }: Opening): void {
    this.follower?.dispose();
    this.follower = new Follower(anchor, this.server, () => this.refresh(), PAUSE_MILLISECONDS);
    this.types = types ?? {};
    if (this.panel) {
      this.panel.reveal();
      this.receive({ kind: "ready" });
      return;
    }
    this.panel = createPage(this.root, "layout");
    this.panel.title = "Layout";
    this.panel.webview.onDidReceiveMessage((message: FromLayout) => this.receive(message));
    this.panel.onDidDispose(() => {
      this.follower?.dispose();
      this.panel = undefined;
    });
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private receive(message: FromLayout): void {
    if (message.kind === "copy") {
      void vscode.commands.executeCommand(COPY, message.text);
      return;
    }
    if (message.kind === "bind") {
      this.types = message.types;
    } else {
      this.post({ kind: "open", types: this.types });
    }
    void this.refresh();
  }

  private async refresh(): Promise<void> {
    const answer = await this.follower?.ask<Layout>(LAYOUT_COMMAND, { types: this.types });
    if (answer instanceof Error) {
      this.post({ kind: "refusal", message: answer.message });
    } else if (answer && this.panel) {
      this.panel.title = `Layout of ${answer.name}`;
      this.post({ kind: "layout", layout: answer });
    }
  }

  private post(message: ToLayout): void {
    void this.panel?.webview.postMessage(message);
  }
}
