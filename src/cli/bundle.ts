import { existsSync, readFileSync } from 'node:fs';
import nodeModule, { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Script } from 'node:vm';

/** `main.mts` and what it imports, as one file. `build/bundle.js` writes it. */
export const BUNDLE = join(__dirname, '../../bundle/loadproof.js');

/** The bundle's compiled code, which suits only the Node.js that made it. */
export const CODE_CACHE = join(dirname(BUNDLE), `${process.version}-${process.platform}-${process.arch}.cache`);

export function compileBundle(cachedData?: Buffer): Script {
  const source = `(function (require, __dirname) {${readFileSync(BUNDLE, 'utf8')}\n})`;
  return new Script(source, { filename: BUNDLE, cachedData });
}

export function runBundle(script: Script): void {
  script.runInThisContext()(createRequire(BUNDLE), dirname(BUNDLE));
}

export function start(): void {
  // From Node.js 22 on, this keeps the code of whatever `require` loads, in the temporary folder.
  (nodeModule as { enableCompileCache?(): unknown }).enableCompileCache?.();
  if (existsSync(CODE_CACHE)) runBundle(compileBundle(readFileSync(CODE_CACHE)));
  else require(BUNDLE);
}
