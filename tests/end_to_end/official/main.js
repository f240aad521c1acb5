const vscode = require("vscode");

exports.activate = () => {
  const errors = vscode.languages.createDiagnosticCollection();
  vscode.commands.registerCommand("standIn.toggle", () => {
    const { document, selection } = vscode.window.activeTextEditor;
    const error = new vscode.Diagnostic(document.lineAt(selection.active).range, "compiler's error");
    error.source = "SourceKit";
    errors.set(document.uri, errors.get(document.uri)?.length ? [] : [error]);
  });
};
