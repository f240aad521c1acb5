/**
 * A search box for identifiers and whole lines of a log.
 *
 * VS Code's own symbol search sends only a query's first word, matches only the start of a long
 * name, and gives a result one line.
 */

import * as vscode from "vscode";
import { withoutIcons } from "./notices";
import type { Server } from "./server";

const ONE_LINE = 100;
const PAUSE_MILLISECONDS = 150;

type Item = vscode.QuickPickItem & { location?: vscode.Location };

/** Takes over from the symbol search where that would hide an identifier's answer. */
export function takeOverIfHidden(
  server: Server,
  query: string,
  symbols: vscode.SymbolInformation[],
): void {
  const isHidden = symbols.some((each) => (each.name + each.containerName).length > ONE_LINE);
  if (isHidden && query.includes("$s")) {
    showFinder(server, query);
  }
}

export function showFinder(server: Server, query: string): void {
  const picker = vscode.window.createQuickPick<Item>();
  let timer: NodeJS.Timeout | undefined;
  const search = async () => {
    const { value } = picker;
    picker.busy = true;
    const items = await server.symbols(value).then(
      (symbols) => symbols.map((each) => itemOf(each, value.trim())),
      (error: Error) => [{ label: error.message, alwaysShow: true }],
    );
    if (picker.value === value) {
      const nothing = { label: "No distributed method matches", alwaysShow: true };
      picker.items = items.length > 0 ? items : [nothing];
      picker.busy = false;
    }
  };
  picker.placeholder = "An identifier, a method's name, or a line of a log that holds either";
  picker.value = query;
  picker.onDidChangeValue(() => {
    clearTimeout(timer);
    timer = setTimeout(search, PAUSE_MILLISECONDS);
  });
  picker.onDidAccept(() => {
    const location = picker.activeItems[0]?.location;
    if (location) {
      picker.hide();
      void vscode.window.showTextDocument(location.uri, { selection: location.range });
    }
  });
  picker.onDidHide(() => {
    clearTimeout(timer);
    picker.dispose();
  });
  picker.show();
  void search();
}

function itemOf({ name, containerName, location }: vscode.SymbolInformation, query: string): Item {
  return {
    label: withoutIcons(name.replace(` · ${query}`, "")),
    description: withoutIcons(vscode.workspace.asRelativePath(location.uri)),
    detail: withoutIcons(containerName),
    alwaysShow: true,
    location,
  };
}
