/** Lists the workspace's calls files in the Testing view, where a difference is a failure. */

import { posix } from "node:path";
import * as vscode from "vscode";
import { mayRun } from "../notices";
import type { Server } from "../server";
import { locate } from "./places";
import { type Outcome, REPLAY_COMMAND, type Report } from "./protocol";
import { summarizeOutcome } from "./summary";

const FILES = "**/*.calls.json";
const SKIPPED = /\/(\.build|node_modules)\//;

export function listCallsFiles(server: Server): vscode.Disposable {
  const controller = vscode.tests.createTestController("actorlens", "actorlens calls files");
  const add = (uri: vscode.Uri) => {
    if (!SKIPPED.test(uri.path)) {
      const item = controller.createTestItem(`${uri}`, posix.basename(uri.path), uri);
      item.description = posix.dirname(vscode.workspace.asRelativePath(uri)).replace(/^\.$/, "");
      controller.items.add(item);
    }
  };
  const discover = async () => {
    const files = await vscode.workspace.findFiles(FILES);
    controller.items.replace([]);
    files.forEach(add);
  };
  controller.refreshHandler = discover;
  controller.createRunProfile("Replay", vscode.TestRunProfileKind.Run, async (request, token) => {
    const run = controller.createTestRun(request);
    const asked = request.include ?? [...controller.items].map(([, item]) => item);
    for (const item of mayRun() ? asked : []) {
      if (!request.exclude?.includes(item) && !token.isCancellationRequested) {
        await replay(server, run, item).catch((error: Error) =>
          token.isCancellationRequested
            ? run.skipped(item)
            : run.errored(item, new vscode.TestMessage(error.message)),
        );
      }
    }
    run.end();
  });
  const watcher = vscode.workspace.createFileSystemWatcher(FILES);
  void discover();
  return vscode.Disposable.from(
    controller,
    watcher,
    watcher.onDidCreate(add),
    watcher.onDidDelete((uri) => controller.items.delete(`${uri}`)),
    vscode.workspace.onDidChangeWorkspaceFolders(discover),
  );
}

async function replay(server: Server, run: vscode.TestRun, item: vscode.TestItem): Promise<void> {
  run.started(item);
  const began = Date.now();
  const document = await vscode.workspace.openTextDocument(item.uri as vscode.Uri);
  const file = { uri: item.id, text: document.getText() };
  const { outcomes, init_output } = await server.execute<Report>(REPLAY_COMMAND, file, run.token);
  const lines = outcomes.map((each, index) => {
    const ending = each.difference ? `differs: ${each.difference}` : summarizeOutcome(each).text;
    return `${each.output}call ${index + 1} ${ending}\n`;
  });
  run.appendOutput(
    `${init_output ?? ""}${lines.join("")}`.replace(/\r?\n/g, "\r\n"),
    undefined,
    item,
  );

  const messages = [];
  for (const [index, outcome] of outcomes.entries()) {
    const fault = faultOf(outcome);
    if (fault) {
      const message = new vscode.TestMessage(`Call ${index + 1}: ${fault}`);
      const isPlaced = "file" in outcome && outcome.file !== null;
      message.location = isPlaced ? await locate(outcome) : callAt(document, index);
      messages.push(message);
    }
  }
  if (messages.length > 0) {
    run.failed(item, messages, Date.now() - began);
  } else {
    run.passed(item, Date.now() - began);
  }
}

/** As in `actorlens run`: a call with no recorded outcome has to return. */
function faultOf(outcome: Outcome): string | null {
  if (outcome.difference !== undefined) {
    return outcome.difference;
  }
  return "result_text" in outcome ? null : summarizeOutcome(outcome).text;
}

/** Parsing would lose the positions, so this counts brackets. */
function callAt(document: vscode.TextDocument, wanted: number): vscode.Location {
  const starts = [];
  let [depth, key] = [0, ""];
  for (const token of document.getText().matchAll(/"(?:[^"\\]|\\.)*"|[[\]{}]/g)) {
    depth += "[{".includes(token[0]) ? 1 : "]}".includes(token[0]) ? -1 : 0;
    key = depth === 1 ? token[0] : key;
    if (depth === 3 && token[0] === "{" && key === '"calls"') {
      starts.push(token.index);
    }
  }
  return new vscode.Location(document.uri, document.positionAt(starts[wanted] ?? 0));
}
