/** A field for each generic parameter. What is wrong with a type stands under its field. */

import type { Generic, Types } from "../../protocol";
import { element } from "../dom";

const PAUSE_MILLISECONDS = 300;

interface Row {
  generic: Generic;
  input: HTMLInputElement;
  problem: HTMLElement;
}

export class Generics {
  readonly element = element("section", "generics");
  private rows: Row[] = [];
  private types = new Map<string, string>();
  private timer: number | undefined;

  constructor(private readonly bind: (types: Types) => void) {}

  reset(types: Types): void {
    clearTimeout(this.timer);
    this.types = new Map(Object.entries(types));
    this.show([]);
  }

  show(generics: Generic[]): void {
    const names = (list: Generic[]) => JSON.stringify(list.map(({ key, name }) => [key, name]));
    if (names(generics) !== names(this.rows.map((row) => row.generic))) {
      this.element.replaceChildren(
        ...(generics.length ? [element("h2", "", "Generic types")] : []),
      );
      this.rows = generics.map((generic, index) => this.addRow(generic, `generic-${index}`));
    }
    for (const [index, { input, problem }] of this.rows.entries()) {
      problem.textContent = generics[index]?.problem ?? "";
      input.setAttribute("aria-invalid", String(problem.textContent !== ""));
    }
  }

  private addRow(generic: Generic, id: string): Row {
    const input = element("input", "");
    const value = this.types.get(generic.key) ?? "";
    const placeholder = "a type, such as [Int]";
    Object.assign(input, { id, name: generic.key, value, placeholder, spellcheck: false });
    input.setAttribute("aria-describedby", `${id}-problem`);
    input.addEventListener("input", () => {
      this.types.set(generic.key, input.value);
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.bind(Object.fromEntries(this.types)), PAUSE_MILLISECONDS);
    });
    const label = element("label", "", `${generic.name} =`);
    label.htmlFor = id;
    const problem = element("div", "problem");
    problem.id = `${id}-problem`;
    problem.setAttribute("aria-live", "polite");
    this.element.append(element("div", "generic", label, input, problem));
    return { generic, input, problem };
  }
}
