/** The Run panel's page. A form runs as soon as it is shown, and again on each Enter. */

import type { Form, FromPanel, Position, ToPanel } from "../../protocol";
import { element } from "../dom";
import { Fields } from "./fields";
import { card, prose, renderReport } from "./outcome";

const host = acquireVsCodeApi();
const runButton = element("button", "primary", "Run");
const stopButton = element("button", "secondary", "Stop");
const status = element("span", "hint");
const outcomes = element("div", "outcomes");
let fields = new Fields([], run);
let resultType: Form["result"] = null;

function send(message: FromPanel): void {
  host.postMessage(message);
}

function reveal(position: Position): void {
  send({ kind: "reveal", position });
}

function showForm(form: Form): void {
  fields = new Fields(form.fields, run);
  resultType = form.result;
  document.body.replaceChildren(
    element("h1", "", form.name),
    ...fields.elements,
    element("div", "actions", runButton, stopButton, status),
    outcomes,
  );
  finish([]);
  fields.focus();
  run();
}

function run(): void {
  const texts = fields.texts();
  if (texts !== undefined) {
    setRunning(true);
    send({ kind: "run", texts });
  }
}

function finish(shown: HTMLElement[]): void {
  outcomes.replaceChildren(...shown);
  outcomes.classList.remove("stale");
  setRunning(false);
}

function setRunning(isRunning: boolean): void {
  stopButton.hidden = !isRunning;
  outcomes.setAttribute("aria-busy", String(isRunning));
  status.textContent = isRunning ? "Running…" : "Values are JSON. Each run has a new actor.";
}

outcomes.setAttribute("aria-live", "polite");
document.addEventListener("input", () => outcomes.classList.add("stale"));
runButton.addEventListener("click", run);
stopButton.addEventListener("click", () => {
  send({ kind: "stop" });
  finish([card("cancelled", ["Stopped"])]);
});
window.addEventListener("message", ({ data }: MessageEvent<ToPanel>) => {
  switch (data.kind) {
    case "form":
      return showForm(data.form);
    case "report":
      return finish(renderReport(data.report, resultType, reveal));
    case "refusal":
      fields.blame(data.message);
      return finish([card("stopped", ["Could not run"], prose(data.message))]);
  }
});
send({ kind: "ready" });
