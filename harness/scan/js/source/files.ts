import { globSync } from 'tinyglobby';

const SKIPPED_FOLDERS = ['node_modules', 'dist', 'build', 'out', 'coverage', 'test', 'tests', 'e2e', '__*__'];

/** The source files under a folder, without dependencies, build output, tests and contracts. */
export function listSourceFiles(dir: string): string[] {
  return globSync('**/*.{ts,tsx,mts,cts,js,jsx,mjs,cjs}', {
    cwd: dir,
    absolute: true,
    followSymbolicLinks: false,
    ignore: [
      ...SKIPPED_FOLDERS.map((folder) => `**/${folder}/**`),
      '**/*.d.{ts,mts,cts}',
      '**/*.{test,spec,contract,min,bundle}.*',
    ],
  }).sort();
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
