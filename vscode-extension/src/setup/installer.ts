/**
 * Fills a new Python environment from the extension's own wheel.
 *
 * Only the wheel's dependencies come from a registry. No command goes through a shell, and none
 * runs in the workspace, whose files could otherwise configure it.
 */

import { execFile } from "node:child_process";
import * as path from "node:path";
import which from "which";
import { pythonIn } from "./paths";

const PYTHONS = ["python3", "python", "py", ...[15, 14, 13, 12, 11].map((n) => `python3.${n}`)];
const PROBE =
  "import importlib.util, sys; print('old' if sys.version_info < (3, 11) else " +
  "'fit' if importlib.util.find_spec('ensurepip') else 'no-venv')";
const REQUIREMENTS = "import importlib.metadata as m; print(*m.requires('actorlens'), sep='\\n')";
const ENGINE = "llvmlite";

/** Its message says what the user can do. */
export class InstallError extends Error {}

export interface Job {
  wheel: string;
  folder: string;
  /** An interpreter that the user has chosen. */
  python?: string;
  signal: AbortSignal;
  log(text: string): void;
  step(title: string, percent: number): void;
}

/** Answers whether the embedded engine is there too. */
export async function install(job: Job): Promise<boolean> {
  const python = pythonIn(job.folder);
  const uv = await findProgram("uv");
  job.step("Making a Python environment", 10);
  const make = uv
    ? [uv, "venv", "--no-project", "--python", job.python ?? ">=3.11"]
    : [await findPython(job), "-I", "-m", "venv"];
  const advice = uv ? "Install Python 3.11 or later" : "Install uv, or repair that Python";
  await run(job, [...make, job.folder]).catch(
    explain(`${make[0]} could not make a Python environment. ${advice}, and try again.`),
  );

  const pip = uv
    ? [uv, "pip", "install", "--compile-bytecode", "--python", python]
    : [python, "-I", "-m", "pip", "install", "--no-input", "--disable-pip-version-check"];
  job.step("Installing the server", 15);
  await run(job, [...pip, "--no-deps", job.wheel]).catch(
    explain("The server could not be unpacked. Check that the disk has room, and try again."),
  );
  const listed = (await run(job, [python, "-I", "-c", REQUIREMENTS])).split(/\r?\n/);
  const required = listed.filter((each) => each !== "" && !each.includes("extra =="));

  job.step("Downloading its libraries", 30);
  await run(job, [...pip, ...required.filter((each) => !each.startsWith(ENGINE))]).catch(
    explain(
      "The server's libraries could not be downloaded. Check the network, and the proxy or " +
        `index that ${uv ? "uv" : "pip"} is set to use, and try again.`,
    ),
  );

  job.step("Downloading LLVM, for Run", 40);
  try {
    // Where it has no wheel, building it would need an LLVM of just the right version.
    const engine = required.filter((each) => each.startsWith(ENGINE));
    await run(job, [...pip, "--only-binary", ENGINE, ...engine]);
    await run(job, [python, "-I", "-c", `import ${ENGINE}.binding`]);
    return true;
  } catch {
    job.signal.throwIfAborted();
    return false;
  }
}

/** On Windows, a batch file could only be started through a shell. */
export function findProgram(name: string): Promise<string | null> {
  return which(name, { nothrow: true, pathExt: ".exe" });
}

async function findPython(job: Job): Promise<string> {
  let withoutVenv: string | undefined;
  for (const name of job.python ? [job.python] : PYTHONS) {
    const program = await findProgram(name);
    const answer = program && (await run(job, [program, "-I", "-c", PROBE]).catch(() => ""));
    if (program && answer === "fit") {
      return program;
    }
    withoutVenv ??= program && answer === "no-venv" ? program : undefined;
  }
  if (withoutVenv) {
    throw new InstallError(
      `${withoutVenv} cannot make environments. Install the package python3-venv, or uv, and ` +
        "try again.",
    );
  }
  throw new InstallError(
    job.python
      ? `actorlens.python is "${job.python}", which is not Python 3.11 or later. Change or clear it.`
      : "The server needs Python 3.11 or later, or uv, and neither is on PATH. Install one and " +
          "restart VS Code, or set actorlens.python.",
  );
}

function run(job: Job, [program = "", ...args]: string[]): Promise<string> {
  job.log(`$ ${[program, ...args].join(" ")}`);
  const options = { cwd: path.dirname(job.folder), signal: job.signal, windowsHide: true };
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, options, (error, output) =>
      error ? reject(error) : resolve(output.trim()),
    );
    child.stdout?.on("data", (text: string) => job.log(text.trimEnd()));
    child.stderr?.on("data", (text: string) => job.log(text.trimEnd()));
  });
}

function explain(message: string): (cause: unknown) => never {
  return (cause) => {
    throw new InstallError(message, { cause });
  };
}
