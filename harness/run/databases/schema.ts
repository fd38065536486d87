// Finds what says which tables a project's SQL database has.
import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { listOf } from '../../json/lists.js';
import type { Spec } from '../../model/contract.js';
import type { Database, Schema } from '../../model/database.js';
import { CannotCheck } from '../../model/error.js';
import { changesTheSchema, statementsIn } from '../../notation/sql.js';
import { listSourceFiles } from '../../scan/js/source/files.js';
import { build } from '../../system/esbuild.js';
import { readProjectFile, readText, repositoryOf, shownPath } from '../../system/files.js';
import { globSync } from '../../system/glob.js';
import { NO_SCHEMA, type DatabaseKind } from './shared/kind.js';

type Dialect = NonNullable<DatabaseKind['dialect']>;

const SKIPPED = '**/{node_modules,dist,build,generated,test,tests,__*__}/**';
const IN_MIGRATIONS = /(^|\/)(migrat\w*|drizzle)\//i;
const UNDOES = /(^|[\W_])(down|rollback|revert|undo)[\W_]/i;
const DOWN = /^--\s*(\+\w+ |migrate:)?down\b[^]*/im;
const IMAGE = /\.(db|sqlite3?)$/;
/** A string of the source that starts as a definition does. */
const DEFINITION = /(['"`])(\s*(?:--[^\n]*\n\s*)*(?:create|alter|pragma)\s(?:(?!\1)[^\\]|\\.)*)\1/gis;

const byName = new Intl.Collator('en', { numeric: true }).compare;

export function filesUnder(dir: string, pattern: string): string[] {
  return globSync(pattern, { cwd: dir, absolute: true, followSymbolicLinks: false, ignore: [SKIPPED] }).sort(byName);
}

/** The files of a Prisma schema for this database, with their text in the form that Prisma 7 takes. */
export function prismaIn(
  all: string[],
  dialect: Dialect,
  cwd: string,
): [string[], NonNullable<Schema['prisma']>] | undefined {
  const read = (file: string): string => readProjectFile(file, cwd);
  const providerOf = (file: string): string =>
    /\bdatasource\s[^}]*\bprovider\s*=\s*"(\w+)"/.exec(read(file))?.[1] ?? '';
  const main = all.find((file) => dialect.prisma.test(providerOf(file)));
  if (!main) return undefined;
  const files = all.filter((file) => file === main || (file.startsWith(dirname(main)) && !providerOf(file)));
  const whole = files.map(read).join('\n');
  const generators = whole.match(/^\s*generator\s[^}]*\}/gm) ?? [];
  const output = /\boutput\s*=\s*"([^"]+)"/.exec(generators.find((each) => each.includes('"prisma-client')) ?? '')?.[1];
  const features = ['views', 'postgresqlExtensions', 'fullTextSearchPostgres', 'relationJoins'].filter((name) =>
    generators.some((each) => each.includes(`"${name}"`)),
  );
  const text = generators
    .reduce((rest, generator) => rest.replace(generator, ''), whole)
    .replace(/^\s*(url|directUrl|shadowDatabaseUrl)\s*=.*/gm, '');
  const generator = `generator client {\nprovider = "prisma-client-js"\npreviewFeatures = ${JSON.stringify(features)}\n}`;
  return [files, { text: `${text}\n${generator}\n`, output: output && resolve(dirname(main), output) }];
}

async function drizzleOf(files: string[], root: string): Promise<string | undefined> {
  const contents = `module.exports = [${files.map((file) => `require(${JSON.stringify(file)})`).join()}];`;
  const options = { bundle: true, write: false, platform: 'node', packages: 'external', logLevel: 'silent' } as const;
  const built = await build({ stdin: { contents, resolveDir: root }, absWorkingDir: root, ...options }).catch(() => {});
  return built?.outputFiles[0]!.text;
}

function casingIn(root: string): string | undefined {
  const configs = filesUnder(root, '**/drizzle.config.*').map(readText);
  return /\bcasing\W+(snake_case|camelCase)\b/.exec([...configs, ...listSourceFiles(root).map(readText)].join())?.[1];
}

/** A migration is run whole. Of any other script, which may be for one occasion, only what adds to the schema is. */
function statementsOf(file: string, text: string, isNamed: boolean): string[] {
  const adds = (statement: string): boolean => changesTheSchema(statement) && !/^drop\b/i.test(statement);
  if (!file.endsWith('.sql'))
    return [...text.matchAll(DEFINITION)]
      .flatMap(([, , sql]) => statementsIn(sql!.replace(/\\([`'"])/g, '$1').replaceAll('\\n', '\n')))
      .filter(
        (statement) =>
          adds(statement) &&
          /^\w+\s+(\w+\s+){0,2}(table|index|type|view|trigger|function|schema|extension|sequence)\s/i.test(statement),
      );
  // A dump has commands for psql, and rows in a form that only psql can send.
  const script = text.replace(DOWN, '').replace(/^COPY .* FROM stdin;$[^]*?^\\\.$|^\\\w.*/gm, '');
  return statementsIn(script).filter((statement) => isNamed || IN_MIGRATIONS.test(file) || adds(statement));
}

function namedFiles(spec: Spec, name: string, named: string[]): string[] {
  return named.flatMap((given) => {
    const path = resolve(spec.dir, given);
    const files = !existsSync(path)
      ? []
      : statSync(path).isDirectory()
        ? filesUnder(path, '**/*.{sql,prisma}')
        : [path];
    if (files.length > 0) return files.filter((file) => file === path || !UNDOES.test(file.slice(path.length)));
    const cause = existsSync(path) ? 'holds no SQL or Prisma file' : 'does not exist';
    throw new CannotCheck('contract-invalid', `${spec.file}: databases.${name}.schema: ${given} ${cause}.`);
  });
}

function foundFiles(dir: string): string[] {
  const scripts = filesUnder(dir, '**/*.{sql,prisma}').filter((file) => !UNDOES.test(shownPath(dir, file)));
  const isMigration = (file: string): number => Number(IN_MIGRATIONS.test(shownPath(dir, file)));
  return [...scripts.sort((a, b) => isMigration(a) - isMigration(b)), ...listSourceFiles(dir)];
}

async function schemaIn(all: string[], dialect: Dialect, spec: Spec, cwd: string, isNamed: boolean): Promise<Schema> {
  const shown = (files: string[]): string[] => files.map((file) => shownPath(spec.root, file));
  const [models, prisma] =
    prismaIn(
      all.filter((file) => file.endsWith('.prisma')),
      dialect,
      cwd,
    ) ?? [];
  const image = all.find((file) => IMAGE.test(file));
  if (image) return { files: shown([image]), statements: [], image };
  const texts = new Map(
    all.filter((file) => !file.endsWith('.prisma')).map((file) => [file, readProjectFile(file, cwd)]),
  );
  const defining = [...texts.keys()].filter((file) =>
    new RegExp(`\\b${dialect.drizzle}(Creator)?\\(`).test(texts.get(file)!),
  );
  const drizzle = prisma || defining.length === 0 ? undefined : await drizzleOf(defining, spec.root);
  // Migrations are often behind an ORM's own schema, but they alone have its functions and triggers.
  const scripts = [...texts]
    .map(([file, text]) => [file, statementsOf(shownPath(spec.root, file), text, isNamed)] as const)
    .filter(([, statements]) => statements.length > 0);
  const own = models ?? (drizzle ? defining : undefined);
  return {
    files: shown(own ?? scripts.map(([file]) => file)),
    statements: scripts.flatMap(([, each]) => each),
    prisma,
    drizzle,
    casing: drizzle && casingIn(spec.root),
  };
}

/** The schema that a contract names, or else that of its project, or else that of the repository round it. */
export async function schemaOf(
  { name, dialect }: DatabaseKind,
  { schema }: Database,
  spec: Spec,
  cwd: string,
): Promise<Schema> {
  if (!dialect) return NO_SCHEMA;
  if (schema) {
    const files = namedFiles(spec, name, listOf(schema));
    return {
      ...(await schemaIn(files, dialect, spec, cwd, true)),
      files: files.map((file) => shownPath(spec.root, file)),
      isNamed: true,
    };
  }
  for (const dir of new Set([spec.root, repositoryOf(spec.root)])) {
    const found = await schemaIn(foundFiles(dir), dialect, spec, cwd, false);
    if (found.files.length > 0) return found;
  }
  return NO_SCHEMA;
}
