/** A run's trace as a sequence diagram: a line for each actor, an arrow for each call and reply. */

import type { Participant, Trace, TracedCall } from "../../run/protocol";
import { shortened } from "../../run/summary";
import { element } from "../dom";
import { button } from "./inputs";
import { renderJson } from "./json";

const PAGE = 100;
const [MARGIN, LEAST_GAP, HEAD, ROW, LETTER] = [50, 110, 44, 30, 6.7];

export type Lose = (what: "fail" | "fail_reply", target: string) => void;

export function renderTrace({ calls, is_cut }: Trace, width: number, lose: Lose): HTMLElement {
  const [picture, details] = [element("div", "picture"), element("div", "details")];
  const pages = element("div", "pages");
  const draw = (first: number) => {
    const shown = calls.slice(first, first + PAGE);
    const pick = (call: TracedCall) => details.replaceChildren(...describe(call, lose));
    picture.replaceChildren(diagram(shown, width, pick));
    details.replaceChildren(element("p", "hint", "Click an arrow for its payload and bytes."));
    const total = `${calls.length}${is_cut ? ", after which the trace was cut" : ""}`;
    const earlier = button("link", "Earlier", () => draw(first - PAGE));
    const later = button("link", "Later", () => draw(first + PAGE));
    [earlier.hidden, later.hidden] = [first === 0, first + PAGE >= calls.length];
    pages.replaceChildren(
      `Calls ${first + 1} to ${first + shown.length} of ${total}`,
      earlier,
      later,
    );
  };
  pages.hidden = calls.length <= PAGE;
  draw(0);
  return element("div", "", pages, picture, details);
}

function diagram(calls: TracedCall[], room: number, pick: (call: TracedCall) => void): SVGElement {
  const lanes = new Map(calls.flatMap((e) => [e.caller, e.callee]).map((e) => [nameOf(e), e]));
  const gap = Math.max(LEAST_GAP, (room - 2 * MARGIN) / Math.max(1, lanes.size - 1));
  const places = new Map([...lanes.keys()].map((name, index) => [name, MARGIN + index * gap]));
  const xOf = (who: Participant | null) => places.get(nameOf(who)) ?? 0;
  const events = calls
    .flatMap((call) => [
      { call, time: call.sent, isReply: false },
      ...(call.ended === null ? [] : [{ call, time: call.ended, isReply: true }]),
    ])
    .sort((a, b) => a.time - b.time);
  const height = HEAD + (events.length + 0.5) * ROW;
  const loops = calls.some((each) => nameOf(each.caller) === nameOf(each.callee));
  const width = 2 * MARGIN + (lanes.size - 1) * gap + (loops ? LEAST_GAP : 0);
  const svg = shape("svg", { width, height, role: "group", "aria-label": "Sequence diagram" });

  for (const who of lanes.values()) {
    const x = xOf(who);
    const letters = (2 * MARGIN) / LETTER;
    const texts = who ? [who.type, who.id] : ["the run"];
    svg.append(
      shape(
        "g",
        { class: "lane" },
        shape("title", {}, nameOf(who)),
        shape("line", { x1: x, x2: x, y1: HEAD - 8, y2: height }),
        ...texts.map((text, row) =>
          shape("text", { x, y: 14 + 15 * row }, shortened(text, letters)),
        ),
      ),
    );
  }
  for (const [index, { call, isReply }] of events.entries()) {
    const [from, to] = isReply ? [call.callee, call.caller] : [call.caller, call.callee];
    const title = isReply
      ? replyOf(call)
      : `${call.number}. ${call.target.replace(/^[^(]*\./, "")}`;
    const drawn = arrow(xOf(from), xOf(to), HEAD + (index + 0.7) * ROW, title);
    const hasFailed = isReply && call.outcome !== null && "error" in call.outcome;
    drawn.classList.add(isReply ? "reply" : "request", `call-${call.number}`);
    drawn.classList.toggle("failed", hasFailed);
    drawn.classList.toggle("remote", call.remote);
    drawn.setAttribute("aria-label", `${nameOf(from)} to ${nameOf(to)}: ${title}`);
    const choose = () => {
      for (const each of svg.querySelectorAll(".arrow")) {
        each.classList.toggle("chosen", each.classList.contains(`call-${call.number}`));
      }
      pick(call);
    };
    drawn.addEventListener("click", choose);
    drawn.addEventListener("keydown", (event) => event.key === "Enter" && choose());
    svg.append(drawn);
  }
  return svg;
}

function arrow(from: number, to: number, y: number, title: string): SVGElement {
  const isLoop = from === to;
  const [left, span] = [Math.min(from, to), Math.abs(to - from) || LEAST_GAP + MARGIN];
  const back = to > from ? -7 : 7;
  return shape(
    "g",
    { class: "arrow", tabindex: 0, role: "button" },
    shape("title", {}, shortened(title, 500)),
    shape("rect", { x: left, y: y - ROW + 8, width: span, height: ROW - 2 }),
    shape("path", {
      class: "shaft",
      d: isLoop ? `M${from} ${y - 8}h14v8H${to}` : `M${from} ${y}H${to}`,
    }),
    shape("path", { class: "tip", d: `M${to} ${y}l${back} -4v8z` }),
    shape(
      "text",
      { x: left + (isLoop ? 20 : 9), y: y - 5 },
      shortened(title, (span - 16) / LETTER),
    ),
  );
}

function describe(call: TracedCall, lose: Lose): HTMLElement[] {
  const line = (label: string, ...content: (Node | string)[]) =>
    element("div", "line", element("span", "hint", label), element("div", "", ...content));
  const size =
    call.payload_size === null ? "does not encode" : `${call.payload_size} bytes of JSON`;
  const { outcome } = call;
  const result = outcome && "result_text" in outcome && outcome.result_text;
  const losses = [
    button("link", "Lose the request", () => lose("fail", call.target)),
    button("link", "Lose the reply", () => lose("fail_reply", call.target)),
  ];
  return [
    element("h3", "", `${call.number}. ${call.target}`),
    line(
      "Path",
      `${nameOf(call.caller)} → ${nameOf(call.callee)}, ${call.remote ? "remote" : "local"}`,
    ),
    line("Identifier", element("pre", "", call.identifier ?? "unknown")),
    line("Payload", size),
    ...call.arguments.map((each) =>
      line(
        each.name,
        renderJson(each.text ?? "?"),
        element("pre", "hint", `at ${each.offset}: ${each.bytes.replace(/..(?!$)/g, "$& ")}`),
      ),
    ),
    line("Outcome", result ? renderJson(result) : replyOf(call)),
    // The run's own call crosses no transport.
    ...(call.caller ? [element("div", "pages", ...losses)] : []),
  ];
}

function replyOf({ outcome }: TracedCall): string {
  if (outcome === null) {
    return "the run ended first";
  }
  return "error" in outcome ? `threw ${outcome.error}` : (outcome.result_text ?? "returned");
}

function nameOf(who: Participant | null): string {
  return who ? `${who.type} ${who.id}` : "the run";
}

function shape(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, String(value));
  }
  made.append(...children);
  return made;
}
