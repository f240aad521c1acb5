/** Shows how a run ended, and then what it printed. */

import type { Ending, Frame, Outcome, Position } from "../../run/protocol";
import { element } from "../dom";
import { renderJson } from "./json";

type Reveal = (position: Position) => void;

/** `streamed` is all that is known of the output of a run that has no report. */
export function renderEnding(
  ending: Ending,
  resultType: string | null,
  streamed: string,
  reveal: Reveal,
): HTMLElement[] {
  if ("refusal" in ending) {
    return [
      card("stopped", ["Could not run"], prose(ending.refusal)),
      ...printed("Printed", streamed),
    ];
  }
  if ("stopped" in ending) {
    return [card("cancelled", ["Stopped"]), ...printed("Printed", streamed)];
  }
  const { outcomes, warnings = [], stand_ins = [], init_output = "" } = ending.report;
  return [
    ...outcomes.map((outcome) => {
      const shown = renderOutcome(outcome, resultType, reveal);
      shown.append(...stack(outcome.stack ?? [], reveal));
      return shown;
    }),
    ...warnings.map((warning) =>
      card("warning", ["Syntax error", link(warning, reveal)], prose(warning.message)),
    ),
    ...(stand_ins.length > 0 ? [card("warning", ["Stand-ins"], ...stand_ins.map(prose))] : []),
    ...printed("Printed by the initializer", init_output),
    ...printed("Printed", outcomes.map((each) => each.output).join("")),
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
  const links = outcome.file === null || outcome.stack?.length ? [] : [link(outcome, reveal)];
  const message = prose(outcome.message);
  if (outcome.trap) {
    return card("stopped", ["Trapped", ...links], message);
  }
  if (outcome.stalled) {
    return card("stopped", ["Never finishes", ...links], message);
  }
  if (outcome.timeout) {
    const hint = element("p", "hint", "The setting actorlens.timeout changes the limit.");
    return card("stopped", ["Timed out", ...links], message, hint);
  }
  return card("unsupported", ["actorlens cannot run this", ...links], message);
}

function stack(frames: Frame[], reveal: Reveal): HTMLElement[] {
  const lines = frames.map((each) => element("li", "", `in ${each.function} `, link(each, reveal)));
  return lines.length > 0 ? [element("ol", "stack", ...lines)] : [];
}

function link(position: Position, reveal: Reveal): HTMLElement {
  const parts = [position.file.split(/[/\\]/).at(-1), position.line, position.column];
  const button = element("button", "link", parts.filter((part) => part !== null).join(":"));
  button.addEventListener("click", () => reveal(position));
  return button;
}
