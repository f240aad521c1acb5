/** What the form makes of what is typed. */

import * as assert from "node:assert/strict";
import { test } from "node:test";
import { describeCall } from "../src/run/form";
import type { Field, Member, Scalar, Shape } from "../src/run/protocol";
import { blank, readScalar, write } from "../src/webview/run/values";

function read(kind: Scalar["kind"], type: string, typed: string): string {
  const value = readScalar({ is: "Scalar", kind, type }, typed);
  return value instanceof Error ? value.message : write(value);
}

test("integers are held to their type's range, digit for digit", () => {
  assert.equal(read("integer", "Int8", " -128 "), "-128");
  assert.equal(read("integer", "Int8", "128"), "Int8 goes from -128 to 127.");
  assert.equal(read("integer", "UInt", "18_446_744_073_709_551_615"), "18446744073709551615");
  assert.match(read("integer", "UInt", "-1"), /from 0 to/);
  assert.equal(read("integer", "Int", "007"), "7");
  assert.equal(read("integer", "Int", "1.0"), "Enter a whole number.");
});

test("numbers become JSON", () => {
  const cases = { ".5": "0.5", "-0": "-0", "00.250": "0.250", "10": "10", "1e-3": "1e-3" };
  for (const [typed, json] of Object.entries(cases)) {
    assert.equal(read("number", "Double", typed), json);
  }
  for (const typed of ["", "-", "1,5", "nan", "e5"]) {
    assert.match(read("number", "Double", typed), /^Enter a number/);
  }
  assert.equal(read("number", "Float", "1e39"), "That is too large for Float.");
});

test("text is taken as it is, unless its type has a format", () => {
  assert.equal(read("string", "String", ' "é" '), '" \\"é\\" "');
  assert.match(read("string", "UUID", "1234"), /^Enter a UUID/);
  assert.match(read("string", "Data", "AQI"), /Base64/);
});

test("a recursive enum starts from a case that ends", () => {
  const member = (key: string, value: Shape): Member => {
    return { key, name: key, value, is_optional: false };
  };
  const tree: Shape = { is: "Named", name: "Tree" };
  const fork = member("fork", { is: "Record", members: [member("left", tree)] });
  const leaf = member("leaf", { is: "Record", members: [] });
  const start = blank(tree, { Tree: { is: "Choice", cases: [fork, leaf] } });
  assert.equal(start && write(start), '{"leaf": {}}');
  assert.equal(blank(tree, { Tree: { is: "Choice", cases: [fork] } }), undefined);
});

test("the history tells a new actor from an empty object", () => {
  const field = (type: string, shape: Shape, text: string): Field => {
    const rest = { has_default: false, sample_text: "", definitions: {} };
    const parameter = { name: "x", type, concrete_type: type, shape, ...rest };
    return { kind: "argument", name: "x", text, parameter };
  };
  const identity: Shape = { is: "Scalar", kind: "string", type: "String" };
  const bank: Shape = { is: "ActorReference", actor: "Bank", identity };
  const fields = [
    field("Bank", bank, "{}"),
    field("Bank", bank, '"1"'),
    field("Empty", { is: "Record", members: [] }, "{}"),
    field("String", identity, ""),
  ];
  assert.equal(
    describeCall({ name: "Bank.pay(_:_:_:_:)", result: null, fields }),
    'pay(_:_:_:_:) with a new Bank, "1", {}',
  );
});
