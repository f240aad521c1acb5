/** The Actors view: modules, actors and targets. It asks the server only while it is in sight. */

import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import {
  ACTORS_COMMAND,
  type ListedActor,
  type ListedModule,
  type ListedTarget,
  type Place,
  SHOW_LAYOUT,
} from "./protocol";
import { RUN_COMMAND, RUN_WITH } from "./run/protocol";
import type { Server } from "./server";

const VIEW = "actorlens.actors";
const PAUSE_MILLISECONDS = 700;

interface Row extends vscode.TreeItem {
  children?: Row[];
  target?: ListedTarget;
}

export class ActorsView implements vscode.Disposable {
  private readonly rowsChanged = new vscode.EventEmitter<void>();
  private readonly view: vscode.TreeView<Row>;
  private readonly subscriptions: vscode.Disposable[];
  private listed: ListedModule[] = [];
  private turn = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {
    this.view = vscode.window.createTreeView<Row>(VIEW, {
      showCollapseAll: true,
      treeDataProvider: {
        onDidChangeTreeData: this.rowsChanged.event,
        getTreeItem: (row) => row,
        getChildren: (row) =>
          row?.children ?? (row ? [] : identified(this.listed.map(moduleRow), "")),
      },
    });
    const changed = () => this.changed();
    const changedIfSwift = ({ languageId }: vscode.TextDocument) =>
      languageId === "swift" && changed();
    const watcher = vscode.workspace.createFileSystemWatcher("**/*.swift");
    const { registerCommand, executeCommand } = vscode.commands;
    this.subscriptions = [
      this.view,
      this.rowsChanged,
      watcher,
      watcher.onDidChange(changed),
      watcher.onDidCreate(changed),
      watcher.onDidDelete(changed),
      this.view.onDidChangeVisibility(() => this.refresh()),
      server.onDidChange(changed),
      vscode.workspace.onDidChangeWorkspaceFolders(changed),
      vscode.workspace.onDidDeleteFiles(changed),
      vscode.workspace.onDidRenameFiles(changed),
      vscode.workspace.onDidOpenTextDocument(changedIfSwift),
      vscode.workspace.onDidCloseTextDocument(changedIfSwift),
      vscode.workspace.onDidChangeTextDocument(({ document }) => changedIfSwift(document)),
      registerCommand(`${VIEW}.refresh`, () => this.refresh()),
      registerCommand(`${VIEW}.run`, (row?: Row) => act(row, RUN_COMMAND, row?.target?.run)),
      registerCommand(`${VIEW}.runWith`, (row?: Row) => act(row, RUN_WITH, row?.target?.run)),
      registerCommand(`${VIEW}.layout`, (row?: Row) => act(row, SHOW_LAYOUT, row?.target?.layout)),
      registerCommand(`${VIEW}.copy`, (row: Row) =>
        executeCommand("actorlens.copy", row.target?.identifier),
      ),
    ];
    changed();
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private changed(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refresh(), PAUSE_MILLISECONDS);
  }

  /** While VS Code waits for new rows, the old ones stay in sight but their buttons are dead. */
  private async refresh(): Promise<void> {
    const turn = ++this.turn;
    const listed = this.view.visible ? await this.modules() : this.listed;
    if (turn === this.turn && !isDeepStrictEqual(listed, this.listed)) {
      this.listed = listed;
      this.rowsChanged.fire();
    }
  }

  private async modules(): Promise<ListedModule[]> {
    this.view.message = undefined;
    if (this.server.state.kind !== "ready") {
      return [];
    }
    try {
      const { modules } = await this.server.execute<{ modules: ListedModule[] }>(
        ACTORS_COMMAND,
        {},
      );
      return modules;
    } catch (error) {
      this.view.message = `The actors could not be listed: ${(error as Error).message}`;
      return [];
    } finally {
      // Until now, an empty view must not claim that there are no actors.
      void vscode.commands.executeCommand("setContext", "actorlens.hasListed", true);
    }
  }
}

/** The source opens first, so that the panel has something to stand beside. */
async function act(row: Row | undefined, command: string, argument: unknown): Promise<void> {
  if (row?.target) {
    await vscode.window.showTextDocument(...opening(row.target));
    await vscode.commands.executeCommand(command, argument);
  }
}

function opening({ uri, range: { start } }: Place): [vscode.Uri, vscode.TextDocumentShowOptions] {
  const shown = vscode.window.visibleTextEditors.find((e) => e.document.languageId === "swift");
  const selection = new vscode.Range(start.line, start.character, start.line, start.character);
  return [vscode.Uri.parse(uri), { selection, viewColumn: shown?.viewColumn }];
}

/** Rows keep their selection and folding across a refresh by their ids, which must differ. */
function identified(rows: Row[], parent: string): Row[] {
  const seen = new Map<unknown, number>();
  return rows.map((row) => {
    seen.set(row.label, (seen.get(row.label) ?? 0) + 1);
    const id = `${parent}/${row.label} ${seen.get(row.label)}`;
    return { ...row, id, children: row.children && identified(row.children, id) };
  });
}

function moduleRow({ name, actors }: ListedModule, _: number, all: ListedModule[]): Row {
  const hasNamesake = all.filter((each) => each.name === name).length > 1;
  const file = actors[0] && vscode.workspace.asRelativePath(vscode.Uri.parse(actors[0].uri));
  return {
    label: name,
    description: hasNamesake && file ? `module in ${file.split("/Sources/")[0]}` : "module",
    iconPath: new vscode.ThemeIcon("package"),
    collapsibleState: vscode.TreeItemCollapsibleState.Expanded,
    children: actors.map(actorRow),
  };
}

function actorRow(actor: ListedActor): Row {
  const { Expanded, None } = vscode.TreeItemCollapsibleState;
  return {
    ...placedRow(actor, "symbol-class"),
    tooltip: vscode.workspace.asRelativePath(vscode.Uri.parse(actor.uri)),
    collapsibleState: actor.targets.length > 0 ? Expanded : None,
    children: actor.targets.map(targetRow),
  };
}

function targetRow(target: ListedTarget): Row {
  return {
    ...placedRow(target, target.name.endsWith(")") ? "symbol-method" : "symbol-property"),
    tooltip: target.identifier ?? "The identifier is unknown. Layout says why.",
    contextValue: ["target", target.run && "runs", target.identifier && "identified"].join(" "),
    target,
  };
}

function placedRow(listed: Place & { name: string }, icon: string): Row {
  return {
    label: listed.name,
    iconPath: new vscode.ThemeIcon(icon),
    command: { title: "Open", command: "vscode.open", arguments: opening(listed) },
  };
}
