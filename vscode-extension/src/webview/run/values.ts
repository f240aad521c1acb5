/** JSON values whose numbers keep their text, since JavaScript would round a 64-bit integer. */

import type { Definitions, Member, Scalar, Shape } from "../../run/protocol";

export class Digits {
  constructor(readonly text: string) {}
}

export type Value = null | boolean | string | Digits | Value[] | Map<string, Value>;

const BLANK_TEXTS: Record<string, string> = {
  LocalTestingActorID: "1",
  URL: "https://example.com",
  UUID: "00000000-0000-4000-8000-000000000001",
};

/** Throws unless `text` is JSON. */
export function parse(text: string): Value {
  return JSON.parse(text, (_key, value, context?: { source?: string }) => {
    if (typeof value === "number") {
      return new Digits(context?.source ?? String(value));
    }
    const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
    return isObject ? new Map(Object.entries(value)) : value;
  });
}

export function write(value: Value): string {
  if (value instanceof Digits) {
    return value.text;
  }
  if (value instanceof Map) {
    const members = [...value].map(([key, each]) => `${JSON.stringify(key)}: ${write(each)}`);
    return `{${members.join(", ")}}`;
  }
  return Array.isArray(value) ? `[${value.map(write).join(", ")}]` : JSON.stringify(value);
}

/** The plainest value of a shape. Undefined if each would have to hold another without end. */
export function blank(shape: Shape, known: Definitions, open: string[] = []): Value | undefined {
  const whole = <Part>(parts: (Part | undefined)[]) =>
    parts.includes(undefined) ? undefined : (parts as Part[]);
  const entry = ({ key, value }: Member): [string, Value] | undefined => {
    const inner = blank(value, known, open);
    return inner === undefined ? undefined : [key, inner];
  };
  switch (shape.is) {
    case "Scalar":
      if (shape.kind === "string") {
        return BLANK_TEXTS[shape.type] ?? "";
      }
      return shape.kind === "boolean" ? false : new Digits("0");
    case "Constants":
      return shape.values[0] && parse(shape.values[0].text);
    case "Repeated":
      return [];
    case "Keyed":
      return new Map();
    case "Row":
      return whole(shape.items.map((each) => blank(each, known, open)));
    case "Record": {
      const entries = whole(shape.members.filter((each) => !each.is_optional).map(entry));
      return entries && new Map(entries);
    }
    case "Choice":
      for (const each of shape.cases) {
        const chosen = entry(each);
        if (chosen) {
          return new Map([chosen]);
        }
      }
      return undefined;
    case "ActorReference":
      return blank(shape.identity, known, open);
    case "Named": {
      const defined = open.includes(shape.name) ? undefined : known[shape.name];
      return defined && blank(defined, known, [...open, shape.name]);
    }
    default:
      return null;
  }
}

/** What was typed for a number or a string, or an error that says why the type cannot take it. */
export function readScalar({ kind, type }: Scalar, typed: string): Value | Error {
  if (kind === "string") {
    return textProblem(type, typed) ?? typed;
  }
  const text = typed.trim().replace(/(?<=\d)_(?=\d)/g, "");
  if (kind === "number") {
    const parts = /^(-?)(?=\.?\d)0*(\d*)(\.\d+)?([eE][-+]?\d+)?$/.exec(text);
    if (parts === null) {
      return new Error("Enter a number, such as 2.5.");
    }
    const [, sign, whole, fraction = "", exponent = ""] = parts;
    const size = type === "Float" ? Math.fround(Number(text)) : Number(text);
    return Number.isFinite(size)
      ? new Digits(`${sign}${whole || "0"}${fraction}${exponent}`)
      : new Error(`That is too large for ${type}.`);
  }
  if (!/^-?\d+$/.test(text)) {
    return new Error("Enter a whole number.");
  }
  const bits = BigInt(/\d+/.exec(type)?.[0] ?? 64);
  const least = type.startsWith("U") ? 0n : -(1n << (bits - 1n));
  const most = least + (1n << bits) - 1n;
  const number = BigInt(text);
  return number < least || number > most
    ? new Error(`${type} goes from ${least} to ${most}.`)
    : new Digits(String(number));
}

function textProblem(type: string, text: string): Error | undefined {
  if (type === "UUID" && !/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text)) {
    return new Error(`Enter a UUID, such as ${BLANK_TEXTS.UUID}.`);
  }
  if (type === "Data" && !(/^[a-z\d+/]*={0,2}$/i.test(text) && text.length % 4 === 0)) {
    return new Error("Enter the bytes in Base64, such as AQID.");
  }
  return type === "URL" && text === "" ? new Error("Enter a URL.") : undefined;
}
