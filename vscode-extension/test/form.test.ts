/** What becomes of a form's values when its method is edited. */

import * as assert from "node:assert/strict";
import { test } from "node:test";
import { type Entry, entryOf, makeCall, makeForm } from "../src/run/form";
import type { Parameter, SampleCall } from "../src/run/protocol";

const SAMPLE: SampleCall = { uri: "file:///Shop.swift", calls: [{ target: "order" }] };

/** Each parameter is an `Int` with a default, and its sample is its number. */
function argumentsFor(names: string[], given: Record<string, string>): string {
  const parameters = names.map(
    (name, index): Parameter => ({
      name,
      type: "Int",
      concrete_type: "Int",
      has_default: true,
      sample_text: String(index + 1),
      shape: { is: "Scalar", kind: "integer", type: "Int" },
      definitions: {},
    }),
  );
  const last = Object.entries(given).map(
    ([name, text]): Entry => ({ kind: "argument", name, type: "Int", text }),
  );
  const rest = { name: "order", result: null, initializer: [], type_problems: {}, module_key: "" };
  const { fields } = makeForm({ ...rest, parameters, sample: SAMPLE }, last);
  return (makeCall(SAMPLE, fields.map(entryOf)) as { calls: [{ args: string }] }).calls[0].args;
}

test("a value stays with its parameter when one with a default comes before it", () => {
  assert.equal(argumentsFor(["size", "count"], { count: "50" }), "[1,50]");
  assert.equal(argumentsFor(["size", "count"], { count: "50", size: "" }), "[1,50]");
  assert.equal(argumentsFor(["a", "b", "c", "d"], { a: "7", c: "50" }), "[7,2,50]");
});

test("the last parameters are left to their defaults", () => {
  assert.equal(argumentsFor(["size", "count"], {}), "[]");
  assert.equal(argumentsFor(["count", "size"], { count: "50" }), "[50]");
});
