/** The smallest parts of a form. A mistake is marked where it stands, as it is typed. */

import { element } from "../dom";
import { parse, type Value, write } from "./values";

/** `read` is undefined while something in it is wrong. */
export interface Editor {
  element: HTMLElement;
  read(): Value | undefined;
}

/** `name` is the value's path, such as `order.lines[0].count`. */
export function textInput(
  name: string,
  text: string,
  convert: (typed: string) => Value | Error,
  hint = "",
): Editor {
  const input = named(element("textarea", ""), name);
  Object.assign(input, { value: text, rows: 1, spellcheck: false });
  const problem = element("div", "problem");
  problem.setAttribute("role", "alert");
  const read = () => {
    const value = convert(input.value);
    problem.textContent = value instanceof Error ? value.message : "";
    input.setAttribute("aria-invalid", String(value instanceof Error));
    return value instanceof Error ? undefined : value;
  };
  input.addEventListener("input", read);
  read();
  const hints = hint ? [element("div", "hint", hint)] : [];
  return { element: element("div", "", input, problem, ...hints), read };
}

export function jsonInput(name: string, value: Value, hint = ""): Editor {
  return textInput(name, write(value), readJson, hint);
}

export function checkbox(name: string, title: string, isChecked: boolean) {
  const input = named(element("input", ""), name);
  Object.assign(input, { type: "checkbox", checked: isChecked });
  return { input, element: element("label", "switch", input, title) };
}

export function menu(name: string, titles: string[], index: number): HTMLSelectElement {
  const options = titles.map((title) => element("option", "", title));
  return Object.assign(named(element("select", "", ...options), name), { selectedIndex: index });
}

export function button(kind: string, title: string, act: () => void): HTMLButtonElement {
  const made = element("button", kind, title);
  made.addEventListener("click", act);
  return made;
}

function named<Control extends HTMLElement>(control: Control, name: string): Control {
  control.setAttribute("name", name);
  control.setAttribute("aria-label", name);
  return control;
}

function readJson(typed: string): Value | Error {
  try {
    return parse(typed);
  } catch (error) {
    if (typed.trim() === "nil") {
      return new Error("Not valid JSON. Write nil as null.");
    }
    if (/^\s*[^\s"[{\d-]/.test(typed)) {
      return new Error(`Not valid JSON. Text goes in double quotes: ${JSON.stringify(typed)}`);
    }
    return new Error(`Not valid JSON. ${(error as Error).message}`);
  }
}
