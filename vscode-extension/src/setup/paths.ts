/** Where programs are. Each function takes the platform's `path`, so any machine can test both. */

import * as path from "node:path";

export interface Surroundings {
  home: string;
  folders: string[];
}

/** The places that a setting may mean, in order. A bare name is left to be looked for on PATH. */
export function expand(setting: string, { home, folders }: Surroundings, paths = path): string[] {
  // Windows's "Copy as path" adds quotes.
  const given = setting.trim().replace(/^"(.*)"$/, "$1");
  if (/^~[/\\]/.test(given)) {
    return [paths.join(home, given.slice(2))];
  }
  if (paths.isAbsolute(given) || paths.basename(given) === given) {
    return [given];
  }
  return folders.map((folder) => paths.resolve(folder, given));
}

export function pythonIn(environment: string, paths = path): string {
  return paths.join(environment, ...(paths.sep === "/" ? ["bin/python"] : ["Scripts/python.exe"]));
}
