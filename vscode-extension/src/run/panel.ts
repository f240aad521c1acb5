/** The Run panel's frame. It holds no state of a run: the page is drawn from the latest view. */

import type * as vscode from "vscode";
import { createPage } from "../page";
import type { FromPanel, ToPanel, View } from "./protocol";

export class RunPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;

  constructor(
    private readonly root: vscode.Uri,
    private readonly receive: (message: FromPanel) => unknown,
  ) {}

  reveal(takesFocus: boolean): void {
    if (this.panel) {
      this.panel.reveal(undefined, !takesFocus);
      return;
    }
    this.panel = createPage(this.root, "run", !takesFocus);
    this.panel.webview.onDidReceiveMessage(this.receive);
    this.panel.onDidDispose(() => {
      this.panel = undefined;
      this.receive({ kind: "stop" });
    });
  }

  show(view: View): void {
    if (this.panel) {
      this.panel.title = `Run ${view.form.name}`;
    }
    this.post({ kind: "view", view });
  }

  post(message: ToPanel): void {
    void this.panel?.webview.postMessage(message);
  }

  dispose(): void {
    this.panel?.dispose();
  }
}
