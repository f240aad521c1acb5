/** What is known of each kept instance: its stored state, and the calls that led to it. */

import * as vscode from "vscode";
import { describeCall } from "./form";
import type { Method } from "./method";
import type { Ending, KeptActor } from "./protocol";
import { shortened, summarize } from "./summary";

const MOST_LETTERS = 200;

export class KeptActors {
  private readonly actors = new Map<string, KeptActor & { callsText: string }>();

  of(method: Method): KeptActor | undefined {
    const kept = this.actors.get(method.actorKey);
    return kept && { name: kept.name, state: kept.state, history: kept.history, note: kept.note };
  }

  record(method: Method, ending: Ending): void {
    const before = this.actors.get(method.actorKey);
    if ("stopped" in ending && before) {
      before.state = undefined;
    }
    const { instance, state } = "report" in ending ? ending.report : {};
    if (instance && method.actor) {
      const call = shortened(describeCall(method.form), MOST_LETTERS);
      const latest = { call, ending: shortened(summarize(ending, method.form).text, MOST_LETTERS) };
      this.actors.set(method.actorKey, {
        name: method.actor,
        state,
        history: [...(before?.history ?? []), latest].slice(-Math.max(1, instance.count)),
        note: instance.reset,
        callsText: instance.calls_text,
      });
    }
  }

  forget(method: Method): void {
    this.actors.delete(method.actorKey);
  }

  /** The instances end with the server, but their calls can still be saved. */
  endAll(): void {
    for (const each of this.actors.values()) {
      each.state = undefined;
    }
  }

  async save(method: Method): Promise<void> {
    const kept = this.actors.get(method.actorKey);
    if (kept === undefined) {
      return;
    }
    const source = vscode.Uri.parse(method.uri);
    const name = `${kept.name}.calls.json`;
    const file = await vscode.window.showSaveDialog({
      defaultUri: source.scheme === "file" ? vscode.Uri.joinPath(source, "..", name) : undefined,
      title: "Save the calls with their outcomes",
    });
    if (file) {
      await vscode.workspace.fs.writeFile(file, Buffer.from(kept.callsText));
      await vscode.window.showTextDocument(file, { viewColumn: vscode.ViewColumn.One });
    }
  }
}
