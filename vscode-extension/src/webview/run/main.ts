/** The Run panel's page: a form, and below it whatever the latest view holds. Enter runs. */

import type { Choices, FromPanel, Position, ToPanel, View } from "../../run/protocol";
import { element } from "../dom";
import { renderActor } from "./actor";
import { renderTrace } from "./diagram";
import { Fields } from "./fields";
import { button, checkbox } from "./inputs";
import { card, renderEnding } from "./outcome";

const host = acquireVsCodeApi();
const title = element("h1", "");
const form = element("div", "");
const stopButton = button("secondary", "Stop", () => send({ kind: "stop" }));
const remote = checkbox("remote", "Run remotely", false);
const trace = checkbox("trace", "Trace", true);
const toolchain = checkbox("toolchain", "Swift toolchain", false);
const progress = element("p", "hint");
const losses = element("div", "losses");
const outcomes = element("div", "outcomes");
const streamed = element("pre", "");
const streaming = card("printed", ["Printing"], streamed);
const kept = element("div", "kept");
let fields = new Fields([], bind);
let edition = -1;
let lost: Pick<Choices, "fail" | "fail_reply"> = { fail: [], fail_reply: [] };

function send(message: FromPanel): void {
  host.postMessage(message);
}

function choices(): Choices {
  return {
    ...lost,
    remote: remote.input.checked,
    trace: trace.input.checked,
    toolchain: toolchain.input.checked,
  };
}

function run(): void {
  const texts = fields.texts();
  if (texts !== undefined) {
    outcomes.setAttribute("aria-busy", "true");
    send({ kind: "run", edition, texts, choices: choices() });
  }
}

function bind(): void {
  send({ kind: "bind", edition, texts: fields.soundTexts(), choices: choices() });
}

function lose(what: keyof typeof lost, target: string): void {
  const other = what === "fail" ? "fail_reply" : "fail";
  lost[what] = [...new Set([...lost[what], target])];
  lost[other] = lost[other].filter((each) => each !== target);
  run();
}

function show(view: View): void {
  if (view.edition !== edition) {
    edition = view.edition;
    const focused = document.activeElement?.getAttribute("name") ?? undefined;
    fields = new Fields(view.form.fields, bind);
    title.textContent = view.form.name;
    form.replaceChildren(fields.element);
    remote.input.checked = view.choices.remote;
    trace.input.checked = view.choices.trace;
    toolchain.input.checked = view.choices.toolchain;
    if (view.wantsFocus || (focused && document.hasFocus())) {
      fields.focus(view.wantsFocus ? undefined : focused);
    }
  }
  lost = { fail: view.choices.fail, fail_reply: view.choices.fail_reply };
  showLosses();
  disableUnusedSwitches();
  progress.textContent = view.isRunning ? (view.step ?? "") : "";
  const hasJustEnded = !stopButton.hidden && !view.isRunning;
  stopButton.hidden = !view.isRunning;
  outcomes.setAttribute("aria-busy", String(view.isRunning));
  streamed.textContent = view.isRunning ? view.output : "";
  streaming.hidden = streamed.textContent === "";
  if (!view.isRunning || outcomes.dataset.of !== view.form.name) {
    showEnding(view);
  }
  kept.replaceChildren(...(view.actor ? [renderActor(view.actor, (kind) => send({ kind }))] : []));
  if (hasJustEnded) {
    bringOutcomeIntoSight();
  }
}

function disableUnusedSwitches(): void {
  remote.input.disabled = trace.input.disabled = toolchain.input.checked;
}

/** Below a long form, a run would seem to have done nothing. */
function bringOutcomeIntoSight(): void {
  const { top, bottom } = outcomes.getBoundingClientRect();
  const wanted = Math.min(bottom, top + window.innerHeight / 3);
  window.scrollBy(0, Math.max(0, wanted - window.innerHeight));
}

function showEnding({ ending, isStale, form: { name, result }, output }: View): void {
  const reveal = (position: Position) => send({ kind: "reveal", position });
  outcomes.dataset.of = name;
  outcomes.classList.toggle("stale", isStale);
  outcomes.replaceChildren(...(ending ? renderEnding(ending, result, output, reveal) : []));
  if (ending && "refusal" in ending) {
    fields.blame(ending.refusal);
  }
  const offer = button("secondary", "Run with the Swift toolchain", () => {
    toolchain.input.checked = true;
    run();
  });
  offer.title = toolchain.element.title;
  const report = ending && "report" in ending ? ending.report : undefined;
  if (report?.outcomes.at(-1)?.toolchain !== false) {
    outcomes.querySelector(".unsupported")?.append(offer);
  }
  const traced = report?.trace;
  // The run's own call alone would tell nothing new.
  if (traced && traced.calls.length > (name === "main()" ? 0 : 1)) {
    outcomes.append(card("trace", ["Calls"], renderTrace(traced, outcomes.clientWidth - 30, lose)));
  }
}

function showLosses(): void {
  const lines = (["fail", "fail_reply"] as const).flatMap((what) =>
    lost[what].map((target) => {
      const undo = button("link", "Undo", () => {
        lost[what] = lost[what].filter((each) => each !== target);
        run();
      });
      const text = `Losing each ${what === "fail" ? "request to" : "reply from"} ${target}. `;
      return element("p", "", text, undo);
    }),
  );
  losses.replaceChildren(...lines);
}

remote.element.title = "Encode and decode each call between actors, as a network would";
trace.element.title = "Draw the calls between actors";
toolchain.element.title = "Build the package with your Swift, and run its code with your rights";
const switches = [remote, trace, toolchain].map((each) => each.element);
for (const each of switches) {
  each.querySelector("input")?.removeAttribute("aria-label"); // its visible label says more
  // A run that is started from a lens follows them too.
  each.addEventListener("change", () => {
    disableUnusedSwitches();
    send({ kind: "choose", edition, choices: choices() });
  });
}
const actions = [button("primary", "Run", run), stopButton, ...switches];
document.body.append(title, form, element("div", "actions", ...actions), progress, losses);
document.body.append(streaming, outcomes, kept);
streaming.hidden = stopButton.hidden = true;
outcomes.setAttribute("aria-live", "polite");
document.addEventListener("input", () => outcomes.classList.add("stale"));
for (const event of ["input", "change"]) {
  // A menu or a box redraws its fields only at `change`.
  form.addEventListener(event, () => send({ kind: "type", edition, typed: fields.typedTexts() }));
}
form.addEventListener("keydown", (event) => {
  const isButton = event.target instanceof HTMLButtonElement;
  if (event.key === "Enter" && !event.shiftKey && !event.isComposing && !isButton) {
    event.preventDefault();
    run();
  }
});
window.addEventListener("message", ({ data }: MessageEvent<ToPanel>) => {
  if (data.kind === "view") {
    show(data.view);
  } else {
    streaming.hidden = false;
    streamed.append(data.text);
    streamed.scrollTop = streamed.scrollHeight;
  }
});
send({ kind: "ready" });
