// Most of a short command's time goes on compiling TypeScript's 9 MB for the scan. Preloaded, this keeps V8's compiled
// code between commands, as NODE_COMPILE_CACHE does from Node 22.
const { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const { join } = require('node:path');

const FOLDER = join(__dirname, '../../node_modules/.cache/test-code');
const compile = Module.prototype._compile;

Module.prototype._compile = function (source, filename, ...rest) {
  if (!/@ts-morph.common.dist.typescript\.js$/.test(filename)) return compile.call(this, source, filename, ...rest);
  const tag = require('node:v8').cachedDataVersionTag();
  const file = join(FOLDER, `${tag}-${source.length}`);
  const cachedData = existsSync(file) ? readFileSync(file) : undefined;
  const script = new (require('node:vm').Script)(Module.wrap(source), { filename, cachedData });
  script.runInThisContext()(this.exports, Module.createRequire(filename), this, filename, this.path);
  if (cachedData) return;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${file}.${process.pid}`, script.createCachedData());
  renameSync(`${file}.${process.pid}`, file);
};
