/** The Run panel's page. A form runs as soon as it is shown, and again on each Enter. */

import type { Form, FromPanel, ToPanel } from "../protocol";
import { element } from "./dom";
import { Fields } from "./fields";
import { card, renderReport } from "./outcome";

const host = acquireVsCodeApi();
const runButton = element("button", "primary", "Run");
const stopButton = element("button", "secondary", "Stop");
const status = element("span", "hint");
const outcomes = element("div", "outcomes");
let fields = new Fields([], run);

function send(message: FromPanel): void {
  host.postMessage(message);
}

function showForm(form: Form): void {
  fields = new Fields(form.fields, run);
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
  setRunning(false);
}

function setRunning(isRunning: boolean): void {
  stopButton.hidden = !isRunning;
  outcomes.setAttribute("aria-busy", String(isRunning));
  status.textContent = isRunning ? "Running…" : "Values are JSON. Each run has a new actor.";
}

outcomes.setAttribute("aria-live", "polite");
runButton.addEventListener("click", run);
stopButton.addEventListener("click", () => {
  send({ kind: "stop" });
  finish([card("printed", "Stopped", "")]);
});
window.addEventListener("message", ({ data }: MessageEvent<ToPanel>) => {
  switch (data.kind) {
    case "form":
      return showForm(data.form);
    case "report":
      return finish(renderReport(data.report, (position) => send({ kind: "reveal", position })));
    case "refusal":
      return finish([card("stopped", "Could not run", data.message)]);
  }
});
send({ kind: "ready" });
