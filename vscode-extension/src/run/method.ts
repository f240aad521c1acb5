/** One method, with the values that it was last given. They outlast edits and the window. */

import type * as vscode from "vscode";
import type { Server } from "../server";
import { type Entry, entryOf, makeCall, makeForm } from "./form";
import { type Form, PARAMETERS_COMMAND, type Parameters, type SampleCall } from "./protocol";

export class Method {
  private constructor(
    private readonly sample: SampleCall,
    private readonly moduleKey: string,
    readonly form: Form,
  ) {}

  /** As its file now declares it. */
  static async lookUp(server: Server, sample: SampleCall, last: Entry[]): Promise<Method> {
    const types = last.filter((each) => each.kind === "type" || each.kind === "actor");
    const answer = await server.execute<Parameters>(PARAMETERS_COMMAND, makeCall(sample, types));
    const found = { ...answer.sample, uri: sample.uri };
    return new Method(found, answer.module_key, makeForm(answer, last));
  }

  /** With the values that it last had. Only the server can say which actor's those are. */
  static async recall(server: Server, memory: vscode.Memento, sample: SampleCall): Promise<Method> {
    const plain = await Method.lookUp(server, sample, []);
    const last = [plain.key, plain.actorKey].flatMap((key) => memory.get<Entry[]>(key, []));
    return last.length > 0 ? Method.lookUp(server, sample, last) : plain;
  }

  get key(): string {
    return keyOf(this.sample);
  }

  get uri(): string {
    return this.sample.uri;
  }

  /** Tells actors of one name apart, as the server does for their instances. */
  get actorKey(): string {
    return `actor ${this.actor} of ${this.moduleKey}`;
  }

  /** Without its generic arguments. An `@main` type has none. */
  get actor(): string | undefined {
    return this.sample.actor?.split("<")[0];
  }

  get request(): object {
    return makeCall(this.sample, this.form.fields.map(entryOf));
  }

  filled(server: Server, texts: string[]): Promise<Method> {
    return Method.lookUp(server, this.sample, this.withTexts(texts).form.fields.map(entryOf));
  }

  /** Null keeps the text that a field has. */
  withTexts(texts: (string | null)[]): Method {
    const fields = this.form.fields.map((e, index) => ({ ...e, text: texts[index] ?? e.text }));
    return new Method(this.sample, this.moduleKey, { ...this.form, fields });
  }

  /** An actor's methods share its initializer's arguments, or each would make a new instance. */
  remember(memory: vscode.Memento): void {
    const entries = this.form.fields.map(entryOf);
    const isOwn = (each: Entry) => each.kind === "argument" || each.kind === "type";
    void memory.update(this.key, entries.filter(isOwn));
    void memory.update(
      this.actorKey,
      entries.filter((each) => !isOwn(each)),
    );
  }
}

export function keyOf(sample: SampleCall): string {
  return `call ${sample.uri} ${sample.calls?.[0].target ?? "@main"}`;
}
