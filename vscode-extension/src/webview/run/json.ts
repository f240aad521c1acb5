/** Lays out and colours compact JSON. It works on tokens, since parsing would round large integers. */

import { element } from "../dom";

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|\[\]|\{\}|[[\]{},:]|[^[\]{},:"]+/g;
const ONE_LINE = 48;
// Beyond this many tokens, an element for each would stall the page.
const MOST_COLOURED = 20_000;

export function renderJson(text: string): HTMLElement {
  const tokens = text.match(TOKEN) ?? [];
  if (tokens.length > MOST_COLOURED) {
    return element("pre", "", text);
  }
  // A list of plain values wraps, where a line for each would only make it long.
  const isFlat = text.length <= ONE_LINE || !tokens.slice(1).some((each) => /^[[{:]/.test(each));
  let depth = 0;
  const lineBreak = () => (isFlat ? "" : `\n${"  ".repeat(depth)}`);
  const parts = tokens.map((token, index) => {
    switch (token) {
      case "[":
      case "{":
        depth += 1;
        return token + lineBreak();
      case "]":
      case "}":
        depth -= 1;
        return lineBreak() + token;
      case ",":
        return `,${lineBreak() || " "}`;
      case ":":
        return ": ";
      default:
        return element("span", tokens[index + 1] === ":" ? "key" : kindOf(token), token);
    }
  });
  return element("pre", "", ...parts);
}

function kindOf(token: string): string {
  if (token.startsWith('"')) {
    return "string";
  }
  return /^[-\d]/.test(token) ? "number" : /^[a-z]/.test(token) ? "constant" : "";
}
