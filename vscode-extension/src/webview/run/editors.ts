/**
 * An editor for a value, built from its type's shape.
 *
 * Nothing is lost: a value that the shape cannot hold is edited as JSON, just where it stands.
 */

import type { Definitions, Member, Scalar, Shape } from "../../run/protocol";
import { element } from "../dom";
import { button, checkbox, type Editor, jsonInput, menu, textInput } from "./inputs";
import { blank, Digits, parse, readScalar, type Value, write } from "./values";

const MOST_ITEMS = 50;
const HINTS: Record<string, string> = { Data: "Base64", Date: "Seconds since 2001" };
type Of<Kind> = Extract<Shape, { is: Kind }>;

export class Editors {
  constructor(private readonly known: Definitions) {}

  make(shape: Shape, name: string, value: Value): Editor {
    const hint = shape.is === "UnknownShape" ? `JSON, since ${shape.reason}` : "JSON";
    return this.fitting(shape, name, value) ?? jsonInput(name, value, hint);
  }

  private fitting(shape: Shape, name: string, value: Value): Editor | undefined {
    const items = Array.isArray(value) && value.length <= MOST_ITEMS ? value : undefined;
    const members = value instanceof Map ? value : undefined;
    switch (shape.is) {
      case "Scalar":
        return scalar(shape, name, value);
      case "Constants":
        return constants(shape, name, value);
      case "Nullable":
        return this.nullable(shape.value, name, value);
      case "Repeated":
        return items && this.repeated(shape.items, name, items);
      case "Row":
        return items && this.row(shape.items, name, items);
      case "Keyed":
        return members && members.size <= MOST_ITEMS ? this.keyed(shape, name, members) : undefined;
      case "Record":
        return members && this.record(shape.members, name, members);
      case "Choice":
        return members && this.choice(shape.cases, name, members);
      case "ActorReference": {
        const identity = this.make(shape.identity, name, value);
        identity.element.append(element("div", "hint", `The ID of a ${shape.actor}`));
        return identity;
      }
      case "Named":
        return this.make(this.known[shape.name] as Shape, name, value);
      default:
        return undefined;
    }
  }

  private blank(shape: Shape): Value {
    return blank(shape, this.known) ?? null;
  }

  /** What it wraps is built only once it is wanted, since a type may hold an optional of itself. */
  private nullable(wrapped: Shape, name: string, value: Value): Editor {
    const isNil = checkbox(`${name} is nil`, "nil", value === null);
    const holder = element("div", "");
    let inner: Editor | undefined;
    const update = () => {
      if (!isNil.input.checked) {
        inner ??= this.make(wrapped, name, value ?? this.blank(wrapped));
      }
      holder.replaceChildren(...(inner && !isNil.input.checked ? [inner.element] : []));
    };
    isNil.input.addEventListener("change", update);
    update();
    return {
      element: element("div", "optional", holder, isNil.element),
      read: () => (isNil.input.checked ? null : inner?.read()),
    };
  }

  private row(shapes: Shape[], name: string, values: Value[], first = 0): Editor | undefined {
    if (values.length !== shapes.length) {
      return undefined;
    }
    const parts = shapes.map((each, i) =>
      this.make(each, `${name}[${first + i}]`, values[i] ?? null),
    );
    return {
      element: element("div", "", ...parts.map((each) => each.element)),
      read: () => readAll(parts),
    };
  }

  private repeated(shapes: Shape[], name: string, values: Value[]): Editor | undefined {
    const { length } = shapes;
    if (values.length % length !== 0) {
      return undefined;
    }
    const rows = list(name, values.length / length, (index) => {
      const given = values.slice(index * length, (index + 1) * length);
      const held = given.length > 0 ? given : shapes.map((each) => this.blank(each));
      return this.row(shapes, name, held, index * length) as Editor;
    });
    return { element: rows.element, read: () => rows.read()?.flat() };
  }

  private keyed(shape: Of<"Keyed">, name: string, values: Map<string, Value>): Editor {
    const entries = [...values];
    const keys = new Map<Editor, string>();
    const rows = list(name, entries.length, (index) => {
      const [key, value] = entries[index] ?? ["", this.blank(shape.value)];
      let self: Editor | undefined;
      const readKey = (typed: string) => {
        const number = shape.key_type === "Int" && readScalar(INT, typed);
        if (number instanceof Error) {
          return number;
        }
        const text = number instanceof Digits ? number.text : typed;
        const isTaken = [...keys].some(
          ([e, k]) => e !== self && e.element.isConnected && k === text,
        );
        if (self) {
          keys.set(self, text);
        }
        return isTaken ? new Error("This key is there twice.") : text;
      };
      self = textInput(`${name} key ${index}`, key, readKey);
      keys.set(self, key);
      const parts = [self, this.make(shape.value, `${name}[${index}]`, value)];
      return {
        element: element("div", "pair", ...parts.map((each) => each.element)),
        read: () => readAll(parts),
      };
    });
    const read = () => {
      const pairs = rows.read() as [string, Value][] | undefined;
      return pairs && new Map(pairs);
    };
    return { element: rows.element, read };
  }

  private record(members: Member[], name: string, values: Map<string, Value>): Editor | undefined {
    if ([...values.keys()].some((key) => !members.some((each) => each.key === key))) {
      return undefined;
    }
    const parts = members.map(({ key, name: own, value: shape, is_optional }) =>
      is_optional
        ? this.nullable(shape, `${name}.${own}`, values.get(key) ?? null)
        : this.make(shape, `${name}.${own}`, values.get(key) ?? this.blank(shape)),
    );
    const fields = members.map((each, index) => {
      const type = spell(each.value) + (each.is_optional ? "?" : "");
      return element("div", "field", caption(each.name, type), (parts[index] as Editor).element);
    });
    const read = () => {
      const held = readAll(parts);
      const entries = members.map((each, index) => [each, held?.[index] ?? null] as const);
      const present = entries.filter(([each, value]) => value !== null || !each.is_optional);
      return held && new Map(present.map(([each, value]) => [each.key, value]));
    };
    return { element: element("div", fields.length > 0 ? "nested" : "", ...fields), read };
  }

  private choice(cases: Member[], name: string, values: Map<string, Value>): Editor | undefined {
    const start = cases.findIndex((each) => values.has(each.key));
    if (start < 0 || values.size !== 1) {
      return undefined;
    }
    const select = menu(
      name,
      cases.map((each) => `.${each.name}`),
      start,
    );
    const holder = element("div", "");
    const made: Editor[] = [];
    const chosen = () => {
      const { key, name: own, value: shape } = cases[select.selectedIndex] as Member;
      const value = values.get(key) ?? this.blank(shape);
      made[select.selectedIndex] ??= this.make(shape, `${name}.${own}`, value);
      return { key, payload: made[select.selectedIndex] as Editor };
    };
    const update = () => holder.replaceChildren(chosen().payload.element);
    select.addEventListener("change", update);
    update();
    const read = () => {
      const { key, payload } = chosen();
      const value = payload.read();
      return value === undefined ? undefined : new Map([[key, value]]);
    };
    return { element: element("div", "", select, holder), read };
  }
}

export function caption(name: string, type: string): HTMLElement {
  return element("div", "caption", name, ...(type ? [": ", element("span", "type", type)] : []));
}

const INT: Scalar = { is: "Scalar", kind: "integer", type: "Int" };

function scalar(shape: Scalar, name: string, value: Value): Editor | undefined {
  const input = (text: string) =>
    textInput(name, text, (typed) => readScalar(shape, typed), HINTS[shape.type]);
  if (shape.kind === "boolean") {
    const select = menu(name, ["false", "true"], Number(value));
    const editor = { element: element("div", "", select), read: () => select.selectedIndex === 1 };
    return typeof value === "boolean" ? editor : undefined;
  }
  if (shape.kind === "string") {
    // A text area would turn a carriage return into a line feed.
    return typeof value === "string" && !value.includes("\r") ? input(value) : undefined;
  }
  return value instanceof Digits ? input(value.text) : undefined;
}

function constants({ values }: Of<"Constants">, name: string, value: Value): Editor | undefined {
  const held = values.map((each) => parse(each.text));
  const index = held.findIndex((each) => write(each) === write(value));
  const select = menu(
    name,
    values.map((each) => `.${each.name}`),
    index,
  );
  const read = () => held[select.selectedIndex];
  return index < 0 ? undefined : { element: element("div", "", select), read };
}

/** Rows that can be added and removed. No index is given out twice. */
function list(name: string, count: number, make: (index: number) => Editor) {
  const rows = new Set<Editor>();
  let next = 0;
  const add = () => {
    const row = make(next++);
    const remove = button("link", "Remove", () => {
      rows.delete(row);
      shown.remove();
      adder.focus();
      adder.dispatchEvent(new Event("input", { bubbles: true }));
    });
    const shown = element("div", "item", row.element, remove);
    rows.add(row);
    adder.before(shown);
    return shown;
  };
  const adder = button("link", "Add", () => {
    add().querySelector<HTMLElement>("[name]")?.focus();
    adder.dispatchEvent(new Event("input", { bubbles: true }));
  });
  adder.setAttribute("aria-label", `Add to ${name}`);
  const holder = element("div", "nested", adder);
  while (next < count) {
    add();
  }
  return { element: holder, read: () => readAll([...rows]) };
}

function readAll(editors: Editor[]): Value[] | undefined {
  const values = editors.map((each) => each.read());
  return values.includes(undefined) ? undefined : (values as Value[]);
}

/** As near to its Swift type as a shape can tell. */
function spell(shape: Shape): string {
  switch (shape.is) {
    case "Named":
      return shape.name;
    case "Nullable":
      return `${spell(shape.value)}?`;
    case "Repeated":
      return `[${shape.items.map(spell).join(": ")}]`;
    case "Keyed":
      return `[${shape.key_type}: ${spell(shape.value)}]`;
    default:
      return "type" in shape ? shape.type : "";
  }
}
