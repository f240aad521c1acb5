/** Draws a buffer: a box for each byte, under a band for each piece that holds it. */

import { element } from "../dom";
import type { Entry } from "./outline";

const SMALL_BUFFER = 48;
const MOST_NUMBERED = 1000;

interface Span {
  entry: Entry;
  start: number;
  end: number;
}

export class Drawing {
  readonly element = element("div", "drawing");
  /** Whether there are more than `mostRows` rows. */
  readonly isCut: boolean;
  private readonly boxes = new Map<number, HTMLElement>();
  private readonly columns: number;
  private readonly size: number;

  constructor(
    entries: Entry[],
    mostRows: number,
    private readonly choose: (entry: Entry) => void,
  ) {
    const spans = entries.flatMap((entry) => {
      const { offset, size } = entry.piece;
      const isPlaced = entry.isDrawn && offset !== null && size;
      return isPlaced ? [{ entry, start: offset, end: offset + size }] : [];
    });
    this.size = spans.reduce((most, span) => Math.max(most, span.end), 0);
    this.columns = this.size <= SMALL_BUFFER ? 8 : 16;
    this.element.style.setProperty("--columns", String(this.columns));
    // Where the bytes are too many to be numbered, the rows are.
    const digits = this.size <= MOST_NUMBERED ? 0 : String(this.size).length + 1;
    this.element.style.setProperty("--digits", String(digits));
    // The table says the same, and is what a screen reader and the keyboard use.
    this.element.setAttribute("aria-hidden", "true");
    let start = 0;
    for (let rows = 0; start < this.size && rows < mostRows; rows++) {
      start = this.addRow(spans, start);
    }
    this.isCut = start < this.size;
    const unplaced = entries.filter(
      ({ piece, depth }) => depth === 0 && (piece.offset === null || piece.size === null),
    );
    if (unplaced.length > 0) {
      const bands = unplaced.map((entry) =>
        this.band(entry, `${entry.piece.name}: ${extent(entry)}`),
      );
      this.element.append(element("div", "unplaced", ...bands));
    }
  }

  /** Marks the bytes of one piece, or of none. */
  mark(entry: Entry | undefined): void {
    const start = entry?.piece.offset ?? Number.NaN;
    const end = start + (entry?.piece.size ?? 0);
    for (const [offset, box] of this.boxes) {
      box.classList.toggle("marked", start <= offset && offset < end);
    }
  }

  /** Returns where the next row starts. A long run of rows that look alike becomes one line. */
  private addRow(spans: Span[], start: number): number {
    const end = Math.min(start + this.columns, this.size);
    const here = spans.filter((span) => span.start < end && span.end > start);
    const runEnd = here.reduce((least, span) => Math.min(least, span.end), this.size);
    const alike = Math.floor((runEnd - start - 1) / this.columns);
    if (alike >= 2 && here.every((span) => span.start < start)) {
      const skipped = alike * this.columns;
      const text = `⋮ ${skipped} more bytes of ${here.at(-1)?.entry.piece.name}`;
      this.element.append(element("div", "skipped hint", text));
      return start + skipped;
    }
    const lanes = here.reduce((most, span) => Math.max(most, span.entry.depth + 1), 1);
    const row = element(
      "div",
      "bytes",
      placed(element("span", "offset", String(start)), lanes, -1),
    );
    for (const span of here) {
      const { entry } = span;
      const band = this.band(entry, entry.piece.name);
      band.classList.toggle("continued", span.start < start);
      band.classList.toggle("continues", span.end > end);
      const [from, to] = [Math.max(span.start, start), Math.min(span.end, end)];
      const height = entry.isOpen ? 1 : lanes - entry.depth;
      row.append(placed(band, entry.depth, from - start, height, to - from));
    }
    for (let offset = start; offset < end; offset++) {
      const owner = here.filter((span) => span.start <= offset && offset < span.end).at(-1)?.entry;
      const number = this.size <= MOST_NUMBERED ? String(offset) : "";
      const box = element("span", `byte ${owner ? classesOf(owner) : ""}`, number);
      this.boxes.set(offset, box);
      row.append(placed(box, lanes, offset - start));
    }
    this.element.append(row);
    return end;
  }

  private band(entry: Entry, text: string): HTMLElement {
    const { name, type, role } = entry.piece;
    const band = element("span", `band ${classesOf(entry)}`, role === "padding" ? "" : text);
    band.title = `${name}${type && `: ${type}`}\n${extent(entry)}`;
    band.addEventListener("click", () => this.choose(entry));
    return band;
  }
}

export function classesOf({ piece, colour }: Entry): string {
  return `${piece.role} colour-${colour}`;
}

function extent({ piece }: Entry): string {
  return `offset ${piece.offset_text}, size ${piece.size_text}`;
}

/** The column before byte 0 holds the row's offset. */
function placed(cell: HTMLElement, lane: number, byte: number, height = 1, width = 1): HTMLElement {
  cell.style.gridArea = `${lane + 1} / ${byte + 2} / span ${height} / span ${width}`;
  return cell;
}
