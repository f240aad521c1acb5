/**
 * Turns a method's parameters into fields, and filled fields into a call.
 *
 * Values stay text all the way, because JavaScript would round a 64-bit integer.
 */

import type { Field, Form, Parameter, Parameters, SampleCall, TypeField } from "./protocol";

/** A field as it was last run. */
export interface Entry {
  kind: Field["kind"];
  name: string;
  type: string;
  text: string;
}

export function entryOf(field: Field): Entry {
  const { kind, name, text } = field;
  return { kind, name, text, type: "parameter" in field ? field.parameter.concrete_type : "" };
}

/** A field whose type has changed since `last` starts afresh. */
export function makeForm(answer: Parameters, last: Entry[]): Form {
  const { sample, parameters } = answer;
  const type = (kind: TypeField["kind"], name: string, text: string): Field => {
    return { kind, name, text, problem: answer.type_problems[name] };
  };
  const value = (kind: "argument" | "initializer", parameter: Parameter, isLeft: boolean) => {
    return { kind, name: parameter.name, text: isLeft ? "" : parameter.sample_text, parameter };
  };
  const fields = [
    ...Object.entries(sample.calls?.[0].types ?? {}).map((each) => type("type", ...each)),
    ...(sample.actor?.includes("<") ? [type("actor", "Self", sample.actor)] : []),
    ...parameters.map((each, index) =>
      value(
        "argument",
        each,
        parameters.slice(index).every((later) => later.has_default),
      ),
    ),
    ...answer.initializer.map((each) => value("initializer", each, each.has_default)),
  ];
  const unused = [...last];
  for (const field of fields) {
    const { kind, name, type } = entryOf(field);
    const index = unused.findIndex((e) => e.kind === kind && e.name === name && e.type === type);
    const [old] = index < 0 ? [] : unused.splice(index, 1);
    // An edit may have taken away the default that the field was left to.
    const isLost = old?.text === "" && field.text !== "" && field.kind === "argument";
    field.text = old && !isLost ? old.text : field.text;
  }
  fillGaps(fields);
  return { name: answer.name, result: answer.result, fields };
}

/** Arguments go by position, so one that is left out would take the value of the next. */
function fillGaps(fields: Field[]): void {
  let isFollowed = false;
  for (const field of [...fields].reverse()) {
    if (field.kind === "argument") {
      field.text ||= isFollowed ? field.parameter.sample_text : "";
      isFollowed = field.text !== "";
    }
  }
}

/** Such as `deposit(_:note:) with 25, "rent"`. */
export function describeCall(form: Form): string {
  const given = form.fields.flatMap((each) => {
    if (each.kind !== "argument" || each.text === "") {
      return [];
    }
    const { shape, concrete_type } = each.parameter;
    return shape.is === "ActorReference" && each.text === "{}"
      ? `a new ${concrete_type}`
      : each.text;
  });
  const name = form.name.replace(/^[^(]*\./, "");
  return given.length > 0 ? `${name} with ${given.join(", ")}` : name;
}

/** The argument of `actorlens.run`. An empty field is left to its default. */
export function makeCall(sample: SampleCall, entries: Entry[]): object {
  if (sample.calls === undefined) {
    return sample;
  }
  const filled = (kind: Entry["kind"]) =>
    entries.filter((each) => each.kind === kind && each.text.trim() !== "");
  const args = filled("argument").map((each) => each.text);
  const init = filled("initializer").map((each) => `${JSON.stringify(each.name)}:${each.text}`);
  const types = Object.fromEntries(filled("type").map((each) => [each.name, each.text]));
  return {
    uri: sample.uri,
    actor: filled("actor")[0]?.text ?? sample.actor,
    init: `{${init.join(",")}}`,
    calls: [{ target: sample.calls[0].target, args: `[${args.join(",")}]`, types }],
  };
}
