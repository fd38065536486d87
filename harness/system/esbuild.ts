import { createRequire } from 'node:module';
import { basename, dirname, resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import { convertPathToPattern } from 'tinyglobby';
import { globSync } from './glob.js';
import { areInputsWanted, noteInput } from './inputs.js';

// Importing it would first have Node search all its source for export names.
const esbuild = createRequire(import.meta.url)('esbuild') as typeof import('esbuild');

/** esbuild reads files in a process of its own. */
const notesInputs: Plugin = {
  name: 'inputs',
  setup(bundler) {
    const imported = new Set<string>();
    bundler.onResolve({ filter: /^\.\.?\// }, ({ resolveDir, path }) => void imported.add(resolve(resolveDir, path)));
    bundler.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => void noteInput({ kind: 'read', path }));
    bundler.onEnd(({ errors }) => {
      const { absWorkingDir = '.' } = bundler.initialOptions;
      for (const { location } of errors)
        if (location) noteInput({ kind: 'read', path: resolve(absWorkingDir, location.file) });
      // The build may have failed for want of a module, which could come under any of these names.
      for (const path of errors.length > 0 ? imported : []) {
        const stem = convertPathToPattern(basename(path).replace(/(?<=.)\.[cm]?jsx?$/, '') || '.');
        globSync([stem, `${stem}.*`, `${stem}/index.*`], { cwd: dirname(path), expandDirectories: false });
      }
    });
  },
};

export const build: typeof esbuild.build = (options) =>
  esbuild.build(areInputsWanted() ? { ...options, plugins: [notesInputs, ...(options.plugins ?? [])] } : options);
