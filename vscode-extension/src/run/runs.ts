/** Runs one method at a time. What is shown belongs to the latest run, never to an older one. */

import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import { mayRun } from "../notices";
import type { Server } from "../server";
import { KeptActors } from "./actors";
import type { RunLenses } from "./lenses";
import { Method } from "./method";
import { RunPanel } from "./panel";
import { reveal } from "./places";
import {
  type Choices,
  type Ending,
  type FromPanel,
  RESET_COMMAND,
  type Report,
  RUN_COMMAND,
  type SampleCall,
} from "./protocol";
import { summarize } from "./summary";

interface Run {
  method: Method;
  token: string;
  canceller: vscode.CancellationTokenSource;
  output: string;
  step?: string | undefined;
  ending?: Ending;
}

export class Runs implements vscode.Disposable {
  private readonly panel: RunPanel;
  private readonly actors = new KeptActors();
  private readonly latest = new Map<string, Run>();
  private readonly subscriptions: vscode.Disposable[];
  private method: Method | undefined;
  // The method with what has been typed since its last run, which a lens must not discard.
  private draft: Method | undefined;
  private running: Run | undefined;
  private choices: Choices = {
    toolchain: false,
    trace: true,
    remote: false,
    fail: [],
    fail_reply: [],
  };
  private edition = 0;
  private wantsFocus = false;
  // Requests are handled in order, though each first waits for the server.
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly server: Server,
    private readonly lenses: RunLenses,
  ) {
    this.panel = new RunPanel(context.extensionUri, (message) => this.receive(message));
    this.subscriptions = [
      this.panel,
      server.onOutput(({ token, text, step }) => this.print(token, text, step)),
      server.onDidChange(() => {
        if (server.state.kind !== "ready") {
          this.actors.endAll();
          this.show();
        }
      }),
    ];
  }

  /** `run` uses the last values at once, and `ask` waits in the form. */
  open(sample: SampleCall, mode: "run" | "ask" | "show"): Promise<void> {
    return this.inTurn(async () => {
      if (!mayRun()) {
        return;
      }
      this.draft?.remember(this.context.workspaceState);
      this.draft = undefined;
      const method = await Method.recall(this.server, this.context.workspaceState, sample);
      if (method.key !== this.method?.key) {
        // The toolchain runs code with the user's rights, so it is chosen for each method anew.
        this.choices = { ...this.choices, toolchain: false, fail: [], fail_reply: [] };
      }
      this.method = method;
      this.edition += 1;
      this.wantsFocus = mode === "ask";
      this.panel.reveal(this.wantsFocus);
      return mode === "run" ? this.start(method) : this.show();
    });
  }

  stop(): void {
    if (this.running) {
      this.running.canceller.cancel();
      this.finish(this.running, { stopped: true });
    }
  }

  async reset(): Promise<void> {
    const { method } = this;
    if (method?.actor) {
      this.stop();
      await this.server.execute(RESET_COMMAND, { uri: method.uri, actor: method.actor });
      this.actors.forget(method);
      this.latest.delete(method.key);
      this.show();
    }
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => undefined);
    return done;
  }

  private receive(message: FromPanel): unknown {
    switch (message.kind) {
      case "ready":
        return this.show();
      case "run":
      case "bind":
        return this.inTurn(() => this.take(message));
      case "type":
        return this.inTurn(async () => {
          if (message.edition === this.edition) {
            this.draft = this.method?.withTexts(message.typed);
          }
        });
      case "choose":
        return this.inTurn(async () => {
          this.choices = message.edition === this.edition ? message.choices : this.choices;
        });
      case "stop":
        return this.stop();
      case "reset":
        return vscode.commands.executeCommand("actorlens.resetActor");
      case "save":
        return vscode.commands.executeCommand("actorlens.saveCalls");
      case "reveal":
        return reveal(message.position);
    }
  }

  async save(): Promise<void> {
    await (this.method && this.actors.save(this.method));
  }

  /** An edit or a generic type may have changed the parameters. The page then gets a new form. */
  private async take({ kind, edition, texts, choices }: Extract<FromPanel, { texts: unknown }>) {
    const shown = this.method;
    if (shown === undefined) {
      return;
    }
    this.choices = choices;
    // Texts from an older form have been taken already, by the message that replaced it.
    const given = edition === this.edition ? texts : shown.form.fields.map((each) => each.text);
    const method = await shown.filled(this.server, given).catch((error: Error) => error);
    if (method instanceof Error) {
      this.stop();
      return this.finish(this.begin(this.draft ?? shown), { refusal: method.message });
    }
    const layout = ({ form }: Method) => form.fields.map((each) => ({ ...each, text: "" }));
    if (!isDeepStrictEqual(layout(method), layout(shown))) {
      this.edition += 1;
      this.wantsFocus = false;
    }
    this.method = method;
    this.draft = kind === "run" ? undefined : method;
    return kind === "run" ? this.start(method) : this.show();
  }

  private start(method: Method): void {
    this.stop();
    method.remember(this.context.workspaceState);
    const run = this.begin(method);
    const keep = method.actor !== undefined;
    const { toolchain, ...watching } = this.choices;
    const how = toolchain ? { engine: "swiftc" } : { ...watching, keep };
    const request = { ...method.request, ...how, token: run.token };
    this.lenses.start(method.key);
    this.show();
    void this.server.execute<Report>(RUN_COMMAND, request, run.canceller.token).then(
      (report) => this.finish(run, { report }),
      (error: Error) => this.finish(run, { refusal: error.message }),
    );
    // The walkthrough waits for this.
    void vscode.commands.executeCommand("setContext", "actorlens.hasRun", true);
  }

  private begin(method: Method): Run {
    const canceller = new vscode.CancellationTokenSource();
    this.running = { method, token: randomUUID(), canceller, output: "" };
    this.latest.set(method.key, this.running);
    return this.running;
  }

  private print(token: string, text: string, step: string | undefined): void {
    if (this.running?.token === token) {
      this.running.output += text;
      if (step !== this.running.step) {
        this.running.step = step;
        this.show();
      } else if (this.running.method.key === this.method?.key) {
        this.panel.post({ kind: "output", text });
      }
    }
  }

  private finish(run: Run, ending: Ending): void {
    if (run === this.running) {
      this.running = undefined;
      run.ending = ending;
      run.canceller.dispose();
      this.actors.record(run.method, ending);
      this.lenses.finish(run.method.key, summarize(ending, run.method.form));
      this.show();
    }
  }

  private show(): void {
    const { method, edition, choices, wantsFocus } = this;
    if (method) {
      const run = this.latest.get(method.key);
      this.panel.show({
        edition,
        form: method.form,
        choices,
        wantsFocus,
        isRunning: run !== undefined && run === this.running,
        step: run?.step,
        output: run?.output ?? "",
        ending: run?.ending,
        isStale: !isDeepStrictEqual(run?.method.request, (this.draft ?? method).request),
        actor: this.actors.of(method),
      });
    }
  }
}
