/** One buffer: its drawing, and a tree of its pieces that the arrow keys walk, open and close. */

import type { Buffer } from "../../protocol";
import { element } from "../dom";
import { classesOf, Drawing } from "./bytes";
import { type Entry, outline } from "./outline";

const COLUMNS = ["Name", "Offset", "Size", "Align"];
const DRAWN_ROWS = 12;

export class BufferView {
  readonly element = element("section", "buffer");
  private buffer: Buffer = { title: "", summary: "", pieces: [] };
  private readonly chosen = new Map<string, boolean>();
  private entries: Entry[] = [];
  private rows: HTMLElement[] = [];
  private drawing: Drawing | undefined;
  private current = "";
  private drawnRows = DRAWN_ROWS;

  show(buffer: Buffer): void {
    const hadFocus = document.hasFocus() && this.element.contains(document.activeElement);
    this.buffer = buffer;
    this.entries = outline(buffer.pieces, this.chosen);
    const title = element("h2", "", buffer.title, element("span", "summary", buffer.summary));
    this.element.replaceChildren(title);
    if (this.entries.length === 0) {
      return;
    }
    this.drawing = new Drawing(this.entries, this.drawnRows, (entry) => this.focus(entry));
    this.element.append(this.drawing.element);
    if (this.drawing.isCut) {
      const more = element("button", "link more", "Draw more bytes");
      more.addEventListener("click", () => {
        this.drawnRows *= 2;
        this.show(this.buffer);
      });
      this.element.append(more);
    }
    this.element.append(this.table());
    const entry = this.entries.find(({ path }) => path === this.current) ?? this.entries[0];
    this.makeCurrent(entry);
    if (hadFocus) {
      this.focus(entry, { preventScroll: true });
    }
  }

  private table(): HTMLElement {
    this.rows = this.entries.map((entry, index) => this.row(entry, index));
    const head = element("tr", "", ...COLUMNS.map((title) => element("th", "", title)));
    const body = element("tbody", "", ...this.rows);
    const table = element("table", "", element("thead", "", head), body);
    table.setAttribute("role", "treegrid");
    table.setAttribute("aria-label", this.buffer.title);
    return table;
  }

  private row(entry: Entry, index: number): HTMLElement {
    const { piece } = entry;
    // A reason stands once, at the innermost piece in sight that it is about.
    const isSaidInside = entry.isOpen && piece.children.some(({ note }) => note === piece.note);
    const note = isSaidInside && piece.size === null ? "" : piece.note;
    const convention = piece.convention === "unknown" ? "convention unknown" : piece.convention;
    const label = element(
      "div",
      "",
      element("span", "name", piece.name),
      piece.type && ": ",
      element("span", "type", piece.type),
      " ",
      element("span", "hint", [convention, piece.passing].filter(Boolean).join("; ")),
      element("div", "hint", note),
    );
    const marks = [element("span", "twisty"), element("span", `swatch ${classesOf(entry)}`)];
    const name = element("div", "piece", ...marks, label);
    name.style.setProperty("--depth", String(entry.depth));
    const figures = [piece.offset_text, piece.size_text, String(piece.alignment ?? "")];
    const cells = [name, ...figures].map((content) => element("td", "", content));
    const row = element("tr", `is-${piece.role}`, ...cells);
    row.setAttribute("aria-level", String(entry.depth + 1));
    if (piece.children.length > 0) {
      row.setAttribute("aria-expanded", String(entry.isOpen));
    }
    row.addEventListener("focus", () => this.makeCurrent(entry));
    for (const event of ["focus", "mouseenter"]) {
      row.addEventListener(event, () => this.drawing?.mark(entry));
    }
    for (const event of ["blur", "mouseleave"]) {
      row.addEventListener(event, () => this.drawing?.mark(undefined));
    }
    row.addEventListener("click", () => getSelection()?.isCollapsed && this.toggle(entry));
    row.addEventListener("keydown", (event) => this.press(event, entry, index));
    return row;
  }

  private press(event: KeyboardEvent, entry: Entry, index: number): void {
    const parent = this.entries.slice(0, index).filter(({ depth }) => depth < entry.depth);
    const actions: Record<string, () => void> = {
      ArrowDown: () => this.focus(this.entries[index + 1]),
      ArrowUp: () => this.focus(this.entries[index - 1]),
      ArrowRight: () => (entry.isOpen ? this.focus(this.entries[index + 1]) : this.toggle(entry)),
      ArrowLeft: () => (entry.isOpen ? this.toggle(entry) : this.focus(parent.at(-1))),
      Home: () => this.focus(this.entries[0]),
      End: () => this.focus(this.entries.at(-1)),
      Enter: () => this.toggle(entry),
      " ": () => this.toggle(entry),
    };
    const action = actions[event.key];
    if (action && !(event.altKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      action();
    }
  }

  private toggle(entry: Entry): void {
    if (entry.piece.children.length > 0) {
      this.chosen.set(entry.path, !entry.isOpen);
      this.show(this.buffer);
    }
  }

  /** Tab stops at this row alone. */
  private makeCurrent(entry: Entry | undefined): void {
    this.current = entry?.path ?? "";
    for (const [index, row] of this.rows.entries()) {
      row.tabIndex = this.entries[index] === entry ? 0 : -1;
    }
  }

  private focus(entry: Entry | undefined, options?: FocusOptions): void {
    this.rows[entry ? this.entries.indexOf(entry) : -1]?.focus(options);
  }
}
