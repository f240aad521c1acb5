/** The inputs of a form. Text that cannot be sent is marked where it stands. */

import type { Field, FieldKind } from "../../protocol";
import { element } from "../dom";

const TITLES: Record<FieldKind, string> = {
  argument: "Arguments",
  type: "Generic types",
  actor: "Actor type",
  initializer: "Initializer arguments",
};

interface Row {
  field: Field;
  input: HTMLTextAreaElement;
  problem: HTMLElement;
}

export class Fields {
  readonly elements: HTMLElement[] = [];
  private readonly rows: Row[] = [];

  constructor(fields: Field[], submit: () => void) {
    for (const [index, field] of fields.entries()) {
      if (field.kind !== fields[index - 1]?.kind) {
        this.elements.push(element("h2", "", TITLES[field.kind]));
      }
      this.addRow(field, `field-${index}`, submit);
    }
  }

  /** The texts, unless one of them is wrong: then that one gets the focus. */
  texts(): string[] | undefined {
    const wrong = this.mark();
    wrong?.input.focus();
    return wrong ? undefined : this.rows.map((row) => row.input.value);
  }

  /** Marks the field that a refusal names, until the next keystroke. */
  blame(message: string): void {
    const row = this.rows.find(({ field }, index) =>
      field.kind === "argument"
        ? message.includes(`argument ${index + 1} ('${field.name}')`)
        : field.kind === "initializer" && message.includes(`argument '${field.name}' of the init`),
    );
    row?.input.setAttribute("aria-invalid", "true");
  }

  focus(): void {
    this.rows[0]?.input.select();
    this.rows[0]?.input.focus();
  }

  private addRow(field: Field, id: string, submit: () => void): void {
    const input = element("textarea", "");
    Object.assign(input, { id, name: field.name, value: field.text, rows: 1, spellcheck: false });
    input.placeholder = field.hasDefault ? "default" : "";
    input.setAttribute("aria-describedby", `${id}-problem`);
    input.addEventListener("input", () => this.mark());
    input.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
        event.preventDefault();
        submit();
      }
    });
    const label = element("label", "", field.name);
    if (field.type !== "") {
      label.append(": ", element("span", "type", field.type));
    }
    label.htmlFor = id;
    const problem = element("div", "problem");
    problem.id = `${id}-problem`;
    this.rows.push({ field, input, problem });
    this.elements.push(element("div", "field", label, input, problem));
  }

  /** Returns the first row that is wrong. */
  private mark(): Row | undefined {
    for (const [index, row] of this.rows.entries()) {
      const problem = problemOf(row, this.rows[index + 1]);
      row.problem.textContent = problem ?? "";
      row.input.setAttribute("aria-invalid", String(problem !== undefined));
    }
    return this.rows.find((row) => row.problem.textContent !== "");
  }
}

function problemOf({ field, input }: Row, next: Row | undefined): string | undefined {
  const text = input.value.trim();
  if (field.kind === "type" || field.kind === "actor") {
    return text === "" ? "Enter a Swift type." : undefined;
  }
  if (text === "") {
    if (!field.hasDefault) {
      return "Enter a JSON value.";
    }
    const isFollowed = next?.field.kind === "argument" && next.input.value.trim() !== "";
    return isFollowed ? "Only the last arguments can be left to their defaults." : undefined;
  }
  try {
    JSON.parse(input.value);
    return undefined;
  } catch (error) {
    if (text === "nil") {
      return "Not valid JSON. Write nil as null.";
    }
    if (/^(String|Character)\??$/.test(field.type) && !text.startsWith('"')) {
      return `Not valid JSON. Text goes in double quotes: ${JSON.stringify(text)}`;
    }
    return `Not valid JSON. ${(error as Error).message}`;
  }
}
