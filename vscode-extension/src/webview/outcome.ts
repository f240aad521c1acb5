/** Shows how a run ended, and then what it printed. */

import type { Outcome, Position, Report } from "../protocol";
import { element } from "./dom";

const ONE_LINE = 48;

export function renderReport(report: Report, reveal: (position: Position) => void): HTMLElement[] {
  const printed = (report.init_output ?? "") + report.outcomes.map((each) => each.output).join("");
  return [
    ...report.outcomes.map((outcome) => renderOutcome(outcome, reveal)),
    ...(printed ? [card("printed", "Printed", printed)] : []),
  ];
}

export function card(kind: string, title: string, text: string): HTMLElement {
  return element("section", `card ${kind}`, element("h2", "", title), element("pre", "", text));
}

function renderOutcome(outcome: Outcome, reveal: (position: Position) => void): HTMLElement {
  if ("result_text" in outcome) {
    return card("returned", "Returned", formatJson(outcome.result_text));
  }
  if ("error" in outcome) {
    return card("threw", "Threw", outcome.error);
  }
  const title = outcome.trap ? "Trapped" : outcome.timeout ? "Timed out" : "Not supported";
  const shown = card("stopped", title, outcome.message);
  if (outcome.file !== null) {
    const parts = [outcome.file.split(/[/\\]/).at(-1), outcome.line, outcome.column];
    const link = element("button", "link", parts.filter((part) => part !== null).join(":"));
    link.addEventListener("click", () => reveal(outcome));
    shown.append(link);
  }
  return shown;
}

/** Works on tokens, since parsing would round large integers. */
function formatJson(text: string): string {
  const isShort = text.length <= ONE_LINE;
  let depth = 0;
  const lineBreak = () => (isShort ? "" : `\n${"  ".repeat(depth)}`);
  return text.replace(/"(?:[^"\\]|\\.)*"|\[\]|\{\}|[[\]{},:]/g, (token) => {
    if (token === "[" || token === "{") {
      depth += 1;
      return token + lineBreak();
    }
    if (token === "]" || token === "}") {
      depth -= 1;
      return lineBreak() + token;
    }
    if (token === ",") {
      return `,${lineBreak() || " "}`;
    }
    return token === ":" ? ": " : token;
  });
}
