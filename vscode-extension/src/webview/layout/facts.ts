/** What the server has put into words. Each piece of code can be copied. */

import type { Fact } from "../../protocol";
import { element } from "../dom";

const THANKS_MILLISECONDS = 1500;

export function renderCaveat({ label, note }: Fact): HTMLElement {
  return element("p", "caveat", element("strong", "", label), `: ${note}`);
}

export function renderFact({ label, code, note }: Fact, copy: (text: string) => void): HTMLElement {
  const title = element(
    "div",
    "label",
    element("strong", "", label),
    element("span", "hint", note),
  );
  if (code === null) {
    return element("div", "fact", title);
  }
  const button = element("button", "link", "Copy");
  button.setAttribute("aria-label", `Copy ${label}`);
  button.addEventListener("click", () => {
    copy(code);
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren("Copy"), THANKS_MILLISECONDS);
  });
  title.append(button);
  return element("div", "fact", title, element("pre", "", code));
}
