/** What the server, the extension and the Run panel say to each other about runs. */

export const RUN_COMMAND = "actorlens.run";
export const PARAMETERS_COMMAND = "actorlens.parameters";
export const REPLAY_COMMAND = "actorlens.replay";
export const RESET_COMMAND = "actorlens.reset";
export const OUTPUT_NOTIFICATION = "actorlens/output";

/** The extension's own commands. */
export const RUN_WITH = "actorlens.runWith";
export const SHOW_RUN = "actorlens.showRun";
export const STOP = "actorlens.stopRun";

export interface Call {
  target: string;
  types?: Record<string, string>;
  args?: unknown[];
}

/** A Run lens's argument: one call with sample values, or an `@main` type. */
export interface SampleCall {
  uri: string;
  actor?: string;
  init?: object;
  calls?: [Call];
  main?: true;
}

export interface Member {
  key: string;
  name: string;
  value: Shape;
  is_optional: boolean;
}

export interface Scalar {
  is: "Scalar";
  kind: "boolean" | "integer" | "number" | "string";
  type: string;
}

/** The JSON that a type is decoded from. The server's `wire/model.py` explains each. */
export type Shape =
  | Scalar
  | { is: "Constants"; values: { name: string; text: string }[] }
  | { is: "Nullable"; value: Shape }
  | { is: "Repeated"; items: Shape[] }
  | { is: "Row"; items: Shape[] }
  | { is: "Keyed"; key_type: string; value: Shape }
  | { is: "Record"; members: Member[] }
  | { is: "Choice"; cases: Member[] }
  | { is: "ActorReference"; actor: string; identity: Shape }
  | { is: "Named"; name: string }
  | { is: "Variable"; type: string }
  | { is: "UnknownShape"; type: string; reason: string };

export type Definitions = Record<string, Shape>;

export interface Parameter {
  name: string;
  /** As it is declared, and then with the generic types bound. */
  type: string;
  concrete_type: string;
  has_default: boolean;
  sample_text: string;
  shape: Shape;
  definitions: Definitions;
}

export interface Parameters {
  name: string;
  parameters: Parameter[];
  result: string | null;
  initializer: Parameter[];
  sample: Omit<SampleCall, "uri">;
  type_problems: Record<string, string>;
  module_key: string;
}

export interface Position {
  file: string;
  line: number | null;
  column: number | null;
}

export type Frame = Position & { function: string };

export type Outcome = {
  output: string;
  stack?: Frame[];
  difference?: string | null;
  toolchain?: false;
} & (
  | { result_text: string }
  | { error: string }
  | ({ message: string; trap?: true; timeout?: true; stalled?: true; unsupported?: true } & (
      | Position
      | { file: null }
    ))
);

export interface Participant {
  type: string;
  id: string;
}

export interface TracedCall {
  number: number;
  caller: Participant | null;
  callee: Participant;
  target: string;
  identifier: string | null;
  remote: boolean;
  arguments: { name: string; type: string; text: string | null; offset: number; bytes: string }[];
  payload_size: number | null;
  outcome: { result_text: string | null } | { error: string } | null;
  sent: number;
  ended: number | null;
}

export interface Trace {
  calls: TracedCall[];
  is_cut: boolean;
}

export type StoredProperty = { name: string; type: string } & (
  | { text: string; reason: null }
  | { text: null; reason: string }
);

export interface Report {
  outcomes: Outcome[];
  init_output?: string;
  warnings?: (Position & { message: string })[];
  stand_ins?: string[];
  trace?: Trace;
  state?: StoredProperty[];
  instance?: { count: number; reset: string | null; calls_text: string };
}

/** `text` is JSON, or empty for the parameter's default. */
export interface ValueField {
  kind: "argument" | "initializer";
  name: string;
  text: string;
  parameter: Parameter;
}

/** `text` is a Swift type. */
export interface TypeField {
  kind: "type" | "actor";
  name: string;
  text: string;
  problem: string | undefined;
}

export type Field = ValueField | TypeField;

export interface Form {
  name: string;
  /** The type that is returned, unless it is `Void`. */
  result: string | null;
  fields: Field[];
}

/** Except for `toolchain`, these are keys of a calls file. */
export interface Choices {
  toolchain: boolean;
  trace: boolean;
  remote: boolean;
  fail: string[];
  fail_reply: string[];
}

export type Ending = { report: Report } | { refusal: string } | { stopped: true };

export interface KeptActor {
  name: string;
  /** Undefined once it has ended. */
  state: StoredProperty[] | undefined;
  history: { call: string; ending: string }[];
  /** Why it took the place of an earlier one. */
  note: string | null;
}

/** Everything that the page shows, so that it can be drawn from any one message. */
export interface View {
  /** Changes when the inputs are to be drawn anew. */
  edition: number;
  form: Form;
  choices: Choices;
  wantsFocus: boolean;
  isRunning: boolean;
  /** What a build with the toolchain is doing. */
  step: string | undefined;
  output: string;
  ending: Ending | undefined;
  /** The ending came from other values than the form's. */
  isStale: boolean;
  actor: KeptActor | undefined;
}

export type ToPanel = { kind: "view"; view: View } | { kind: "output"; text: string };

export type FromPanel =
  | { kind: "ready" | "stop" | "reset" | "save" }
  | { kind: "run" | "bind"; edition: number; texts: string[]; choices: Choices }
  /** Null stands for a field that is wrong. */
  | { kind: "type"; edition: number; typed: (string | null)[] }
  | { kind: "choose"; edition: number; choices: Choices }
  | { kind: "reveal"; position: Position };
