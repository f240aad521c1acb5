/** The pieces of a buffer that are in sight, given which ones are open. */

import type { Piece } from "../../protocol";

const COLOURS = 5;
const ROWS_AT_FIRST = 24;

export interface Entry {
  piece: Piece;
  /** The names that lead to it, which outlast most edits. */
  path: string;
  depth: number;
  colour: number;
  isOpen: boolean;
  /** An enum's cases overlap, so they are listed but not drawn. */
  isDrawn: boolean;
}

/** Parents first. Unless the user has chosen, as many levels are open as keep the list short. */
export function outline(pieces: Piece[], chosen: Map<string, boolean>): Entry[] {
  const levels = levelsAtFirst(pieces);
  const list = (siblings: Piece[], parent?: Entry): Entry[] => {
    // A lone piece has the colour of nothing else, so its parts get colours of their own.
    const isColoured = parent === undefined || (parent.depth === 0 && pieces.length === 1);
    const seen = new Map<string, number>();
    let values = 0;
    return siblings.flatMap((piece) => {
      seen.set(piece.name, (seen.get(piece.name) ?? 0) + 1);
      const path = `${parent?.path ?? ""}/${piece.name}#${seen.get(piece.name)}`;
      const depth = parent ? parent.depth + 1 : 0;
      const entry = {
        piece,
        path,
        depth,
        colour: isColoured ? values % COLOURS : parent.colour,
        isOpen: piece.children.length > 0 && (chosen.get(path) ?? depth < levels),
        isDrawn: piece.role !== "case" && (parent?.isDrawn ?? true),
      };
      values += piece.role === "padding" ? 0 : 1;
      return [entry, ...(entry.isOpen ? list(piece.children, entry) : [])];
    });
  };
  return list(pieces);
}

function levelsAtFirst(pieces: Piece[], room = ROWS_AT_FIRST): number {
  const next = pieces.flatMap((piece) => piece.children);
  const left = room - pieces.length;
  return next.length === 0 || next.length > left ? 0 : 1 + levelsAtFirst(next, left);
}
