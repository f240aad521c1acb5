/** What the server, the extension and its panels say to each other. */

import type { SampleCall } from "./run/protocol";

export const LAYOUT_COMMAND = "actorlens.layout";
export const EMIT_COMMAND = "actorlens.emit";

/** The extension's own commands. The server puts them in lenses, and a hover may link to no other. */
export const SHOW_LAYOUT = "actorlens.showLayout";
export const SHOW_CODE = "actorlens.showCode";
export const COPY = "actorlens.copy";
export const CLIENT_COMMANDS = [SHOW_LAYOUT, SHOW_CODE, COPY];

/** Names a method in a way that outlasts edits. */
export interface Anchor {
  uri: string;
  key: string;
  position: { line: number; character: number } | null;
}

export type Types = Record<string, string>;

/** The argument of a Layout or IR lens or link. A call's link binds that call's generic types. */
export type Opening = Anchor & { types?: Types };

export interface Piece {
  role: "value" | "padding" | "payload" | "tag" | "storage" | "case";
  name: string;
  type: string;
  offset: number | null;
  size: number | null;
  alignment: number | null;
  offset_text: string;
  size_text: string;
  convention: string;
  passing: string;
  note: string;
  children: Piece[];
}

export interface Buffer {
  title: string;
  summary: string;
  pieces: Piece[];
}

export interface Fact {
  label: string;
  code: string | null;
  note: string;
}

export interface Generic {
  key: string;
  name: string;
  problem: string | null;
}

export interface Layout {
  anchor: Anchor;
  name: string;
  thunk: string;
  generics: Generic[];
  caveats: Fact[];
  buffers: Buffer[];
  sections: { title: string; facts: Fact[] }[];
}

export type ToLayout =
  | { kind: "open"; types: Types }
  | { kind: "layout"; layout: Layout }
  | { kind: "refusal"; message: string };

export type FromLayout =
  { kind: "ready" } | { kind: "bind"; types: Types } | { kind: "copy"; text: string };

export type Stage = "ir" | "llvm" | "asm";

export interface Listing {
  anchor: Anchor;
  text: string;
}

export const ACTORS_COMMAND = "actorlens.actors";

export interface Place {
  uri: string;
  range: { start: { line: number; character: number } };
}

export interface ListedTarget extends Place {
  name: string;
  identifier: string | null;
  run: SampleCall | null;
  layout: Anchor;
}

export interface ListedActor extends Place {
  name: string;
  targets: ListedTarget[];
}

export interface ListedModule {
  name: string;
  actors: ListedActor[];
}
