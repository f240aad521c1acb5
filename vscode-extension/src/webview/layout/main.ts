/** The Layout panel's page. A new answer keeps the focus, the open rows and what is being typed. */

import type { FromLayout, Layout, ToLayout } from "../../protocol";
import { element } from "../dom";
import { BufferView } from "./buffer";
import { renderCaveat, renderFact } from "./facts";
import { Generics } from "./generics";

const host = acquireVsCodeApi();
const notice = element("p", "notice");
const heading = element("header", "");
const generics = new Generics((types) => send({ kind: "bind", types }));
const caveats = element("div", "");
const bufferArea = element("div", "");
const sections = element("div", "");
const content = element("main", "", heading, generics.element, caveats, bufferArea, sections);
let buffers: BufferView[] = [];
let shown = "";

function send(message: FromLayout): void {
  host.postMessage(message);
}

function show(layout: Layout): void {
  // Most edits change nothing here, and drawing again would lose a selection.
  const text = JSON.stringify({ ...layout, anchor: null });
  if (text === shown) {
    return;
  }
  shown = text;
  heading.replaceChildren(element("h1", "", layout.name), element("pre", "thunk", layout.thunk));
  generics.show(layout.generics);
  caveats.replaceChildren(...layout.caveats.map(renderCaveat));
  if (buffers.length !== layout.buffers.length) {
    buffers = layout.buffers.map(() => new BufferView());
    bufferArea.replaceChildren(...buffers.map((each) => each.element));
  }
  for (const [index, buffer] of layout.buffers.entries()) {
    buffers[index]?.show(buffer);
  }
  const copy = (copied: string) => send({ kind: "copy", text: copied });
  sections.replaceChildren(
    ...layout.sections.map(({ title, facts }) =>
      element("section", "", element("h2", "", title), ...facts.map((e) => renderFact(e, copy))),
    ),
  );
}

function setNotice(message: string): void {
  notice.textContent = message;
  content.classList.toggle("stale", message !== "");
}

window.addEventListener("message", ({ data }: MessageEvent<ToLayout>) => {
  switch (data.kind) {
    case "open":
      shown = "";
      buffers = [];
      generics.reset(data.types);
      for (const part of [heading, caveats, bufferArea, sections]) {
        part.replaceChildren();
      }
      return setNotice("");
    case "layout":
      setNotice("");
      return show(data.layout);
    case "refusal":
      return setNotice(`${data.message}.${shown && " This is how it last stood."}`);
  }
});
notice.setAttribute("role", "status");
document.body.append(notice, content);
send({ kind: "ready" });
