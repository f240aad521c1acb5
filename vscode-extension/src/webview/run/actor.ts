/** The kept instance: its stored properties after the latest call, and the calls that it has had. */

import type { KeptActor } from "../../run/protocol";
import { element } from "../dom";
import { caption } from "./editors";
import { button } from "./inputs";
import { card, prose } from "./outcome";

const MOST_SHOWN = 50;

export function renderActor(
  { name, state, history, note }: KeptActor,
  send: (kind: "reset" | "save") => void,
): HTMLElement {
  const properties = (state ?? []).map((each) => {
    const value = each.text ?? `unknown: ${each.reason}`;
    const shown = element("pre", each.text === null ? "hint" : "", value);
    return element("div", "line", caption(each.name, each.type), shown);
  });
  const calls = history
    .slice(-MOST_SHOWN)
    .map(({ call, ending }) => element("li", "", call, " ", element("span", "hint", ending)));
  const list = element("ol", "history", ...calls);
  list.start = history.length - calls.length + 1;
  const tools = element(
    "span",
    "tools",
    button("link", "Save calls…", () => send("save")),
    button("link", "Reset", () => send("reset")),
  );
  return card(
    "actor",
    [`This ${name}`, tools],
    ...(note ? [element("p", "note", `It started afresh: ${note}`)] : []),
    ...(state ? properties : [prose("It has ended. The next run makes a new one.")]),
    list,
  );
}
