/** The inputs of a form: a Swift type for each generic parameter, and an editor for each value. */

import type { Field, TypeField, ValueField } from "../../run/protocol";
import { element } from "../dom";
import { caption, Editors } from "./editors";
import { button, checkbox, jsonInput, textInput } from "./inputs";
import { blank, parse, write } from "./values";

const NEW_ACTOR = "{}";
const TITLES: Record<Field["kind"], string> = {
  type: "Generic types",
  actor: "Actor type",
  argument: "Arguments",
  initializer: "Initializer arguments",
};

interface Row {
  field: Field;
  element: HTMLElement;
  /** Undefined while something in it is wrong. */
  text(): string | undefined;
}

export class Fields {
  readonly element = element("div", "");
  private readonly rows: Row[];

  /** `bind` is called when a generic type has been changed. */
  constructor(fields: Field[], bind: () => void) {
    this.rows = fields.map((each) => ("parameter" in each ? valueRow(each) : typeRow(each, bind)));
    for (const [index, { field, element: shown }] of this.rows.entries()) {
      if (field.kind !== fields[index - 1]?.kind) {
        this.element.append(element("h2", "", TITLES[field.kind]));
      }
      shown.append(element("div", "problem own"));
      this.element.append(shown);
    }
    this.element.addEventListener("input", () => this.check());
  }

  /** The texts, unless one of them is wrong: then that one gets the focus. */
  texts(): string[] | undefined {
    const texts = this.check();
    if (texts.includes(undefined)) {
      this.element.querySelector<HTMLElement>("[aria-invalid=true]")?.focus();
      return undefined;
    }
    return texts as string[];
  }

  /** Null for a field that is wrong. */
  typedTexts(): (string | null)[] {
    return this.rows.map((row) => row.text() ?? null);
  }

  /** A field that is wrong counts as it was first shown. */
  soundTexts(): string[] {
    return this.rows.map((row) => row.text() ?? row.field.text);
  }

  /** Repeats a refusal under the field that it names, until the next keystroke. */
  blame(message: string): void {
    const values = this.rows.filter((row) => "parameter" in row.field);
    const row = values.find(({ field }, index) =>
      field.kind === "argument"
        ? message.includes(`argument ${index + 1} ('${field.name}')`)
        : message.includes(`argument '${field.name}' of the init`),
    );
    if (row) {
      complain(row, message);
    }
  }

  focus(name: string | undefined): void {
    const controls = [...this.element.querySelectorAll<HTMLElement>("textarea, select")];
    const control = controls.find(
      (each) => name === undefined || each.getAttribute("name") === name,
    );
    control?.focus();
    if (control instanceof HTMLTextAreaElement) {
      control.select();
    }
  }

  private check(): (string | undefined)[] {
    const texts = this.rows.map((row) => row.text());
    return this.rows.map((row, index) => {
      const isFollowed = this.rows[index + 1]?.field.kind === "argument" && texts[index + 1] !== "";
      const isGap = row.field.kind === "argument" && texts[index] === "" && isFollowed;
      complain(row, isGap ? "Only the last arguments can be left to their defaults." : "");
      return isGap ? undefined : texts[index];
    });
  }
}

function complain(row: Row, message: string): void {
  row.element.querySelector(".own")?.replaceChildren(...(message ? [message] : []));
}

function typeRow(field: TypeField, bind: () => void): Row {
  const input = textInput(field.name, field.text, (typed) => {
    const problem = typed === field.text ? field.problem : undefined;
    return typed.trim() === "" || problem ? new Error(problem ?? "Enter a Swift type.") : typed;
  });
  input.element.addEventListener("change", bind);
  return {
    field,
    element: element("div", "field", caption(field.name, ""), input.element),
    text: () => input.read() as string | undefined,
  };
}

function valueRow(field: ValueField): Row {
  const { name, shape, definitions, concrete_type, has_default, sample_text } = field.parameter;
  const editors = new Editors(definitions);
  const isActor = (shape.is === "Named" ? definitions[shape.name] : shape)?.is === "ActorReference";
  const given = field.text || sample_text;
  const isNew = checkbox(`${name} is new`, "new actor", isActor && given === NEW_ACTOR);
  const first = isNew.input.checked ? (blank(shape, definitions) ?? null) : parse(given);
  let editor = editors.make(shape, name, first);
  const holder = element("div", "", editor.element);
  const heading = caption(name, concrete_type);

  const switcher = button("link", "JSON", () => {
    const value = editor.read();
    if (value !== undefined) {
      const wantsJson = switcher.textContent === "JSON";
      editor = wantsJson ? jsonInput(name, value) : editors.make(shape, name, value);
      switcher.textContent = wantsJson ? "Form" : "JSON";
      holder.replaceChildren(editor.element);
    }
  });
  const isLeft = checkbox(`${name} is default`, "default", field.text === "");
  const update = () => {
    holder.hidden = isLeft.input.checked || isNew.input.checked;
    isNew.element.hidden = isLeft.input.checked;
    switcher.hidden = holder.hidden || ["Scalar", "Variable", "UnknownShape"].includes(shape.is);
  };
  isLeft.input.addEventListener("change", update);
  isNew.input.addEventListener("change", update);
  update();
  const boxes = [...(isActor ? [isNew.element] : []), ...(has_default ? [isLeft.element] : [])];
  heading.append(element("span", "tools", switcher, ...boxes));

  const text = () => {
    if (holder.hidden) {
      return isLeft.input.checked ? "" : NEW_ACTOR;
    }
    const value = editor.read();
    return value === undefined ? undefined : write(value);
  };
  return { field, element: element("div", "field", heading, holder), text };
}
