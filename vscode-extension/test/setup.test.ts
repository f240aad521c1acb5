/** What real VS Code on Linux cannot show: Windows paths, and installs that overlap or go stale. */

import * as assert from "node:assert/strict";
import * as fs from "node:fs/promises";
import * as os from "node:os";
import * as path from "node:path";
import { type TestContext, test } from "node:test";
import { Environments } from "../src/setup/environments";
import { expand, pythonIn } from "../src/setup/paths";

test("Windows paths", () => {
  const around = { home: "C:\\Users\\Zoë Ash", folders: ["D:\\my app", "\\\\nas\\code\\b"] };
  const cases: Record<string, string[]> = {
    '"C:\\Program Files\\actorlens.exe" ': ["C:\\Program Files\\actorlens.exe"],
    "~\\bin/actorlens": ["C:\\Users\\Zoë Ash\\bin\\actorlens"],
    "tools/actorlens": ["D:\\my app\\tools\\actorlens", "\\\\nas\\code\\b\\tools\\actorlens"],
    "actorlens.exe": ["actorlens.exe"],
  };
  for (const [setting, meant] of Object.entries(cases)) {
    assert.deepEqual(expand(setting, around, path.win32), meant);
  }
  assert.equal(pythonIn("C:\\my env", path.win32), "C:\\my env\\Scripts\\python.exe");
});

test("a relative path means nothing without a folder", () => {
  assert.deepEqual(expand("./actorlens", { home: "/h", folders: [] }, path.posix), []);
});

async function scratch(context: TestContext) {
  const folder = await fs.mkdtemp(path.join(os.tmpdir(), "actorlens "));
  context.after(() => fs.rm(folder, { recursive: true }));
  const [root, wheel] = [path.join(folder, "environments"), path.join(folder, "a.whl")];
  await fs.writeFile(wheel, "first release");
  return { root, wheel, environments: new Environments(root, wheel) };
}

async function fill(folder: string): Promise<string> {
  await fs.mkdir(path.dirname(pythonIn(folder)));
  await fs.writeFile(pythonIn(folder), "");
  return pythonIn(folder);
}

test("an install that fails leaves the earlier one, and nothing else", async (context) => {
  const { root, environments } = await scratch(context);
  assert.equal(await environments.wereAccepted(), false);
  const python = await environments.replace(fill);
  const failing = async (folder: string) => Promise.reject(new Error(await fill(folder)));
  await assert.rejects(environments.replace(failing));
  assert.equal(await environments.python(), python);
  assert.equal((await fs.readdir(root)).length, 1);
});

test("a new release, or a Python that is gone, needs a new environment", async (context) => {
  const { root, wheel, environments } = await scratch(context);
  await environments.replace(fill);
  await fs.writeFile(wheel, "second release");
  assert.equal(await environments.python(), undefined);
  assert.equal(await environments.wereAccepted(), true);
  const python = await environments.replace(fill);
  assert.equal((await fs.readdir(root)).length, 1);
  await fs.rm(python);
  assert.equal(await environments.python(), undefined);
});

test("an install outlasts one that another window finishes meanwhile", async (context) => {
  const { environments } = await scratch(context);
  const python = await environments.replace(async (folder) => {
    await environments.replace(fill);
    return fill(folder);
  });
  assert.equal(await environments.python(), python);
});
