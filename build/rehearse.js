// Runs one command, and adds the functions that it compiled to the bundle's code cache.
const { existsSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const v8 = require('node:v8');
const { CODE_CACHE, compileBundle, runBundle } = require('../dist/src/cli/bundle');

// A cache is stamped with V8's flags as they are when it is made, and a run starts with none changed.
v8.setFlagsFromString = () => {};

const script = compileBundle(existsSync(CODE_CACHE) ? readFileSync(CODE_CACHE) : undefined);
process.on('exit', () => {
  // V8 trusts a cache, so half of one must never bear the name.
  writeFileSync(`${CODE_CACHE}.part`, script.createCachedData());
  renameSync(`${CODE_CACHE}.part`, CODE_CACHE);
});
runBundle(script);
