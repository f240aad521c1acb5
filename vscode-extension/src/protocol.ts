/** What the server, the extension and the Run panel say to each other. */

export const RUN_COMMAND = "actorlens.run";
export const PARAMETERS_COMMAND = "actorlens.parameters";

/** A Run lens's argument: one call, with sample values. */
export interface SampleCall {
  uri: string;
  actor?: string;
  init?: Record<string, unknown>;
  calls: [{ target: string; args: unknown[]; types?: Record<string, string> }];
}

export interface Parameter {
  name: string;
  type: string;
  has_default: boolean;
}

export interface Parameters {
  name: string;
  parameters: Parameter[];
  result: string | null;
  initializer: Parameter[];
  sample: Omit<SampleCall, "uri">;
}

export interface Position {
  file: string;
  line: number | null;
  column: number | null;
}

export type Outcome = { output: string } & (
  | { result_text: string }
  | { error: string }
  | ({ message: string; trap?: true; timeout?: true; unsupported?: true } & (
      | Position
      | { file: null }
    ))
);

export interface Report {
  outcomes: Outcome[];
  init_output?: string;
  warnings?: (Position & { message: string })[];
}

/** Arguments and initializer arguments are JSON; the other two are Swift types. */
export type FieldKind = "argument" | "initializer" | "type" | "actor";

export interface Field {
  kind: FieldKind;
  name: string;
  type: string;
  hasDefault: boolean;
  text: string;
}

export interface Form {
  name: string;
  /** The type that is returned, unless it is `Void`. */
  result: string | null;
  fields: Field[];
}

export type ToPanel =
  | { kind: "form"; form: Form }
  | { kind: "report"; report: Report }
  | { kind: "refusal"; message: string };

export type FromPanel =
  | { kind: "ready" }
  | { kind: "run"; texts: string[] }
  | { kind: "stop" }
  | { kind: "reveal"; position: Position };
