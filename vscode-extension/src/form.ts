/**
 * Turns a method's parameters into fields, and filled fields into a call.
 *
 * Values stay text all the way, because JavaScript would round a 64-bit integer.
 */

import type { Field, FieldKind, Form, Parameter, Parameters, SampleCall } from "./protocol";

/** `last` holds the fields as they were last run. One whose type has changed starts afresh. */
export function makeForm(parameters: Parameters, last: Field[]): Form {
  const { sample } = parameters;
  const [call] = sample.calls;
  const fields = [
    ...parameters.parameters.map((each, index) => valueField("argument", each, call.args[index])),
    ...Object.entries(call.types ?? {}).map(([name, type]) => typeField("type", name, type)),
    ...(sample.actor?.includes("<") ? [typeField("actor", "Self", sample.actor)] : []),
    ...parameters.initializer.map((each) =>
      valueField("initializer", each, sample.init?.[each.name]),
    ),
  ];
  const unused = [...last];
  for (const field of fields) {
    const index = unused.findIndex(
      (old) => old.kind === field.kind && old.name === field.name && old.type === field.type,
    );
    field.text = (index < 0 ? field : (unused.splice(index, 1)[0] ?? field)).text;
  }
  return { name: parameters.name, result: parameters.result, fields };
}

/** The argument of `actorlens.run`. An empty field is left to its default. */
export function makeCall(sample: SampleCall, fields: Field[]): object {
  const filled = (kind: FieldKind) =>
    fields.filter((field) => field.kind === kind && field.text.trim() !== "");
  const args = filled("argument").map((field) => field.text);
  const init = filled("initializer").map((field) => `${JSON.stringify(field.name)}:${field.text}`);
  const types = Object.fromEntries(filled("type").map((field) => [field.name, field.text]));
  return {
    uri: sample.uri,
    actor: filled("actor")[0]?.text ?? sample.actor,
    init: `{${init.join(",")}}`,
    calls: [{ target: sample.calls[0].target, args: `[${args.join(",")}]`, types }],
  };
}

function valueField(kind: FieldKind, parameter: Parameter, sample: unknown): Field {
  const text = sample === undefined ? "" : JSON.stringify(sample, null, 1).replace(/\n\s*/g, " ");
  return {
    kind,
    name: parameter.name,
    type: parameter.type,
    hasDefault: parameter.has_default,
    text,
  };
}

function typeField(kind: FieldKind, name: string, text: string): Field {
  return { kind, name, type: "", hasDefault: false, text };
}
