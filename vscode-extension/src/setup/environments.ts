/**
 * The extension's private Python environments.
 *
 * Each is made in a new folder and marked last, so an install that fails, is cancelled or races
 * another window's never damages one that works.
 */

import { createHash } from "node:crypto";
import * as fs from "node:fs/promises";
import * as path from "node:path";
import { pythonIn } from "./paths";

const MARK = "installed-wheel";
// An unmarked folder that is younger than this may be another window's install.
const ABANDONED_MILLISECONDS = 24 * 60 * 60 * 1000;

export class Environments {
  constructor(
    private readonly root: string,
    private readonly wheel: string,
  ) {}

  /** The interpreter that has this wheel, unless the Python behind it has since been removed. */
  async python(): Promise<string | undefined> {
    const wanted = await this.digest();
    for (const folder of await this.folders()) {
      const python = pythonIn(folder);
      if ((await markOf(folder)) === wanted && (await fs.stat(python).catch(() => undefined))) {
        return python;
      }
    }
    return undefined;
  }

  /** Whether the user has accepted an install before, of any release. */
  async wereAccepted(): Promise<boolean> {
    return (await Promise.all((await this.folders()).map(markOf))).some(Boolean);
  }

  /** What `fill` makes takes the place of the earlier environments. */
  async replace<Result>(fill: (folder: string) => Promise<Result>): Promise<Result> {
    await fs.mkdir(this.root, { recursive: true });
    const made = await fs.mkdtemp(path.join(this.root, "python-"));
    const result = await fill(made).catch(async (error) => {
      await remove(made);
      throw error;
    });
    await fs.writeFile(path.join(made, MARK), await this.digest());
    for (const folder of await this.folders()) {
      if (folder !== made && ((await markOf(folder)) || (await isAbandoned(folder)))) {
        await remove(folder);
      }
    }
    return result;
  }

  private async folders(): Promise<string[]> {
    const names = await fs.readdir(this.root).catch(() => []);
    return names.map((name) => path.join(this.root, name));
  }

  private async digest(): Promise<string> {
    return createHash("sha256")
      .update(await fs.readFile(this.wheel))
      .digest("hex");
  }
}

function markOf(folder: string): Promise<string | undefined> {
  return fs.readFile(path.join(folder, MARK), "utf8").catch(() => undefined);
}

function isAbandoned(folder: string): Promise<boolean> {
  return fs.stat(folder).then(
    ({ mtimeMs }) => Date.now() - mtimeMs > ABANDONED_MILLISECONDS,
    () => false,
  );
}

/** Windows keeps the files of a running server. Unmarked, they go with a later install. */
async function remove(folder: string): Promise<void> {
  for (const each of [path.join(folder, MARK), folder]) {
    await fs.rm(each, { recursive: true, force: true }).catch(() => undefined);
  }
}
