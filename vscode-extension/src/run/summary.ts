/** How a call ended, in one line. */

import type { Ending, Form, Outcome } from "./protocol";

export interface Summary {
  icon: string;
  text: string;
}

export function summarize(ending: Ending, { result }: Pick<Form, "result">): Summary {
  if ("refusal" in ending) {
    return { icon: "error", text: `could not run: ${ending.refusal}` };
  }
  const outcome = "report" in ending ? ending.report.outcomes.at(-1) : undefined;
  if (outcome && "result_text" in outcome && result === null) {
    return { icon: "check", text: "returned" };
  }
  return outcome ? summarizeOutcome(outcome) : { icon: "debug-stop", text: "stopped" };
}

export function summarizeOutcome(outcome: Outcome): Summary {
  if ("result_text" in outcome) {
    return { icon: "check", text: `returned ${outcome.result_text}` };
  }
  if ("error" in outcome) {
    return { icon: "warning", text: `threw ${outcome.error}` };
  }
  return { icon: "error", text: `${outcome.trap ? "trapped" : "stopped"}: ${outcome.message}` };
}

export function shortened(text: string, most: number): string {
  const letters = [...text.slice(0, 2 * most + 2).replace(/\s+/g, " ")];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : letters.join("");
}
