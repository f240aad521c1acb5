/** Shows how a run ended, and then what it printed. */

import type { Outcome, Position, Report } from "../../protocol";
import { element } from "../dom";
import { renderJson } from "./json";

type Reveal = (position: Position) => void;

export function renderReport(
  report: Report,
  resultType: string | null,
  reveal: Reveal,
): HTMLElement[] {
  return [
    ...report.outcomes.map((outcome) => renderOutcome(outcome, resultType, reveal)),
    ...(report.warnings ?? []).map((warning) =>
      card("warning", ["Syntax error", link(warning, reveal)], prose(warning.message)),
    ),
    ...printed("Printed by the initializer", report.init_output ?? ""),
    ...printed("Printed", report.outcomes.map((each) => each.output).join("")),
  ];
}

export function card(kind: string, title: (Node | string)[], ...body: Node[]): HTMLElement {
  return element("section", `card ${kind}`, element("h2", "", ...title), ...body);
}

export function prose(message: string): HTMLElement {
  return element("p", "", message);
}

function printed(title: string, text: string): HTMLElement[] {
  return text === "" ? [] : [card("printed", [title], element("pre", "", text))];
}

function renderOutcome(outcome: Outcome, resultType: string | null, reveal: Reveal): HTMLElement {
  if ("result_text" in outcome) {
    const title = ["Returned", element("span", "type", resultType ?? "Void")];
    return card("returned", title, ...(resultType ? [renderJson(outcome.result_text)] : []));
  }
  if ("error" in outcome) {
    return card("threw", ["Threw"], element("pre", "", outcome.error));
  }
  const links = outcome.file === null ? [] : [link(outcome, reveal)];
  const message = prose(outcome.message);
  if (outcome.trap) {
    return card("stopped", ["Trapped", ...links], message);
  }
  if (outcome.timeout) {
    const hint = element("p", "hint", "The setting actorlens.timeout changes the limit.");
    return card("stopped", ["Timed out", ...links], message, hint);
  }
  return card("unsupported", ["actorlens cannot run this", ...links], message);
}

function link(position: Position, reveal: Reveal): HTMLElement {
  const parts = [position.file.split(/[/\\]/).at(-1), position.line, position.column];
  const button = element("button", "link", parts.filter((part) => part !== null).join(":"));
  button.addEventListener("click", () => reveal(position));
  return button;
}
