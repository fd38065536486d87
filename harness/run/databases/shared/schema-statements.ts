import type { EngineSetup } from '../../../model/database.js';
import { statementsIn } from '../../../notation/sql.js';
import { messageOf } from '../../../text/messages.js';
import { definitionsOf as drizzleDefinitions } from './drizzle.js';
import type { Host } from './kind.js';
import { definitionsOf as prismaDefinitions } from './prisma/schema.js';

/**
 * Runs each statement that can be run. Migrations often lean on an extension or on each other's order, so one that fails
 * is tried again after the others, and then passed over. Gives the first such failure.
 */
export function applyAll(statements: string[], run: (statement: string) => unknown): string | undefined {
  const failureOf = (statement: string): string | undefined => {
    try {
      return void run(statement);
    } catch (error) {
      return messageOf(error);
    }
  };
  const failuresOf = (some: string[]): [string, string][] =>
    some.flatMap((statement) => {
      const why = failureOf(statement);
      return why ? [[statement, why] as [string, string]] : [];
    });
  const failed = failuresOf(statements);
  // Any other statement would now undo what a later one did.
  let waiting = failed.filter(
    ([statement, why]) => /^(create|alter table .* add)\b/is.test(statement) && !/already exists|duplicate/.test(why),
  );
  for (let before = Infinity; waiting.length < before;) {
    before = waiting.length;
    waiting = failuresOf(waiting.map(([statement]) => statement));
  }
  return (waiting[0] ?? failed[0])?.[1];
}

/** The statements that make a database's tables. */
export async function schemaStatements(setup: EngineSetup, host: Host): Promise<string[]> {
  const { prisma, drizzle, statements } = setup.schema;
  const generated = prisma
    ? await prismaDefinitions(setup, host)
    : drizzle &&
      (await host
        .cached(`drizzle ${setup.schema.casing} ${drizzle}`, () => drizzleDefinitions(setup, host))
        .catch(() => ''));
  if (!generated) return statements;
  // The ORM has made the tables as they are now, and only what it cannot describe is left to the migrations.
  const beyond = statements.filter((statement) => /^create\b(?! (unique )?index)/i.test(statement));
  return [...statementsIn(String(generated)), ...beyond];
}

/** Throws if a schema that the contract names gave no table. `failure` is the first statement's that failed. */
export function checkApplied({ schema }: EngineSetup, tables: Iterable<string>, failure: string | undefined): void {
  if (schema.isNamed && [...tables].every((table) => table === 'auth.users'))
    throw new Error(`${schema.files.join(', ')} makes no table${failure ? `: ${failure}` : '.'}`);
}
