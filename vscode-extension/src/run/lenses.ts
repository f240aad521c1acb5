/** Adds Run with… and the latest result to the server's lenses. */

import * as vscode from "vscode";
import { withoutIcons } from "../notices";
import { keyOf } from "./method";
import { RUN_COMMAND, RUN_WITH, type SampleCall, SHOW_RUN, STOP } from "./protocol";
import { type Summary, shortened } from "./summary";

const MOST_LETTERS = 60;

export class RunLenses implements vscode.Disposable {
  private readonly results = new Map<string, Summary & { isStale?: true }>();
  private running: string | undefined;
  private readonly subscription: vscode.Disposable;

  constructor(private readonly refresh: () => void) {
    // A method's result can rest on any file.
    this.subscription = vscode.workspace.onDidChangeTextDocument((change) => {
      const fresh = [...this.results.values()].filter((each) => !each.isStale);
      if (change.document.languageId === "swift" && change.contentChanges.length && fresh.length) {
        for (const each of fresh) {
          each.isStale = true;
        }
        refresh();
      }
    });
  }

  start(key: string): void {
    this.running = key;
    this.refresh();
  }

  finish(key: string, summary: Summary): void {
    this.running = undefined;
    this.results.set(key, summary);
    this.refresh();
  }

  added(lenses: vscode.CodeLens[]): vscode.CodeLens[] {
    const results: vscode.CodeLens[] = [];
    const offers = lenses.flatMap((lens) => {
      if (lens.command?.command !== RUN_COMMAND) {
        return [lens];
      }
      const sample = lens.command.arguments?.[0] as SampleCall;
      const result = this.result(sample);
      results.push(...(result ? [new vscode.CodeLens(lens.range, result)] : []));
      const runWith = { title: "Run with…", command: RUN_WITH, arguments: [sample] };
      return [lens, new vscode.CodeLens(lens.range, runWith)];
    });
    return [...offers, ...results];
  }

  dispose(): void {
    this.subscription.dispose();
  }

  private result(sample: SampleCall): vscode.Command | undefined {
    if (this.running === keyOf(sample)) {
      return { title: "$(debug-stop) Stop", command: STOP };
    }
    const result = this.results.get(keyOf(sample));
    if (result === undefined) {
      return undefined;
    }
    const mark = result.isStale ? "$(history) before an edit," : `$(${result.icon})`;
    const title = `${mark} ${withoutIcons(shortened(result.text, MOST_LETTERS))}`;
    return { title, tooltip: shortened(result.text, 1000), command: SHOW_RUN, arguments: [sample] };
  }
}
