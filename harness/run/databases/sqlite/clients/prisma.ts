// The driver adapter that Prisma's runtime is given. Its own ones each depend on a native addon.
import { SqliteError, type Sqlite } from '../database.js';
import type { Value } from '../values.js';

interface Query {
  sql: string;
  args: unknown[];
  argTypes: { scalarType: string }[];
}

/** Prisma's numbers for the types of a result's columns, by the type that each was declared with. */
const TYPES: [RegExp, number][] = [
  [/^bigint/i, 1],
  [/int/i, 0],
  [/real|double|float/i, 3],
  [/decimal/i, 4],
  [/bool/i, 5],
  [/date/i, 10],
  [/json/i, 11],
  [/blob/i, 13],
  [/./, 7],
];
const OF_VALUES: Record<string, number> = { bigint: 1, number: 3, string: 7 };

function bound(value: unknown, { scalarType }: Query['argTypes'][number]): unknown {
  if (value === null) return null;
  if (scalarType === 'datetime') return new Date(value as string).toISOString().replace('Z', '+00:00');
  if (/^(int|bigint|boolean)$/.test(scalarType) || typeof value === 'boolean') return BigInt(value as number);
  if (/^(float|decimal)$/.test(scalarType)) return Number(value);
  return scalarType === 'bytes' && typeof value === 'string' ? Buffer.from(value, 'base64') : value;
}

function shown(value: Value, type: number): unknown {
  // CURRENT_TIMESTAMP has no zone, and is in UTC.
  if (type === 10 && value !== null)
    return new Date(
      typeof value === 'string' ? value.replace(/^(\S+) ([\d:]+)$/, '$1T$2Z') : Number(value),
    ).toISOString();
  return typeof value === 'bigint' ? (Number.isSafeInteger(Number(value)) ? Number(value) : String(value)) : value;
}

/** The error in the form that gives Prisma's own codes, such as P2002. */
function adapted(error: unknown): unknown {
  if (!(error instanceof SqliteError)) return error;
  const { code, message, rawCode } = error;
  const fields = message
    .split('failed: ')[1]
    ?.split(', ')
    .map((name) => name.split('.').at(-1));
  const kinds: Record<string, object> = {
    SQLITE_CONSTRAINT_UNIQUE: { kind: 'UniqueConstraintViolation', constraint: { fields } },
    SQLITE_CONSTRAINT_PRIMARYKEY: { kind: 'UniqueConstraintViolation', constraint: { fields } },
    SQLITE_CONSTRAINT_NOTNULL: { kind: 'NullConstraintViolation', constraint: { fields } },
    SQLITE_CONSTRAINT_FOREIGNKEY: { kind: 'ForeignKeyConstraintViolation', constraint: { foreignKey: {} } },
  };
  const cause = {
    originalCode: code,
    originalMessage: message,
    ...(kinds[code] ?? { kind: 'sqlite', extendedCode: rawCode, message }),
  };
  return Object.assign(new Error(message, { cause }), { name: 'DriverAdapterError' });
}

export function prismaAdapter(sqlite: Sqlite): object {
  const attempt = async <T>(action: () => T): Promise<T> => {
    try {
      return action();
    } catch (error) {
      throw adapted(error);
    }
  };
  const run = ({ sql, args, argTypes }: Query): ReturnType<Sqlite['run']> =>
    sqlite.run(
      sql,
      args.map((arg, at) => bound(arg, argTypes[at]!)),
    );
  const queryable = {
    ...{ provider: 'sqlite', adapterName: 'deskcheck' },
    executeRaw: (query: Query) => attempt(() => run(query).changes),
    queryRaw: (query: Query) =>
      attempt(() => {
        const { columns } = sqlite.shapeOf(query.sql);
        const { rows } = run(query);
        const columnTypes = columns.map(({ type }, at) =>
          type
            ? TYPES.find(([pattern]) => pattern.test(type))![1]
            : (OF_VALUES[typeof rows.find((row) => row[at] !== null)?.[at]] ?? 0),
        );
        return {
          columnNames: columns.map(({ name }) => name),
          columnTypes,
          rows: rows.map((row) => row.map((value, at) => shown(value, columnTypes[at]!))),
        };
      }),
  };
  // There is one connection, so transactions take turns. Prisma sends the COMMIT or the ROLLBACK itself.
  let turn = Promise.resolve();
  const startTransaction = async (): Promise<object> => {
    const before = turn;
    let end = (): void => {};
    turn = new Promise((resolve) => (end = resolve));
    await before;
    sqlite.run('begin');
    return {
      ...queryable,
      options: { usePhantomQuery: false },
      commit: async () => end(),
      rollback: async () => end(),
    };
  };
  return { ...queryable, connect: async () => ({ ...queryable, startTransaction, dispose: async () => {} }) };
}
