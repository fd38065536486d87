import { globSync } from '../../../system/glob.js';

const SKIPPED_FOLDERS = ['node_modules', 'dist', 'build', 'out', 'coverage', 'test', 'tests', 'e2e', '__*__'];

/** The source files under a folder, without dependencies, build output, tests and contracts. */
export function listSourceFiles(dir: string): string[] {
  const files = globSync('**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}', {
    cwd: dir,
    absolute: true,
    followSymbolicLinks: false,
    ignore: [
      ...SKIPPED_FOLDERS.map((folder) => `**/${folder}/**`),
      '**/*.d.{ts,mts,cts}',
      '**/*.{test,spec,contract,min,bundle}.*',
    ],
  }).sort();
  const compiled = new Set(files.flatMap((file) => (/ts$/.test(file) ? file.replace(/ts$/, 'js') : [])));
  return files.filter((file) => !compiled.has(file));
}

/** The text files under a folder that are named, or kept in a folder named, as prompts or instructions. */
export function listPromptFiles(dir: string): string[] {
  return globSync(['**/{prompts,instructions}/**/*.{md,txt}', '**/*{prompt,instructions}.{md,txt}'], {
    cwd: dir,
    absolute: true,
    followSymbolicLinks: false,
    ignore: [...SKIPPED_FOLDERS, 'docs'].map((folder) => `**/${folder}/**`),
  }).sort();
}

/** The files under a folder that may fill a database and that the scan does not walk: schemas, and other languages. */
export function listDataFiles(dir: string): string[] {
  return globSync('**/*.{sql,prisma,py,rb,php,go,java,cs,vue,svelte}', {
    cwd: dir,
    absolute: true,
    followSymbolicLinks: false,
    ignore: [...SKIPPED_FOLDERS, 'venv'].map((folder) => `**/${folder}/**`),
  }).sort();
}
