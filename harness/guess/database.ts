// What the names in a call of a database client suggest.
import { memoize } from '../json/memoize.js';
import { phraseOf } from '../text/words.js';

/** What a method does to the table that it is called on. `change` takes a filter or an id, and then what to write. */
export type Verb = 'write' | 'change' | 'find' | 'filter' | 'select' | 'join';

const VERBS: [Verb, RegExp][] = [
  ['change', /^(update(One|Many)|replaceOne|find(One|ById)And(Update|Replace))$/],
  [
    'write',
    /^((insert|create)(One|Many)?(AndReturn)?|update|upsert|values|set|add|merge|(in|de)crement|bulkWrite|doUpdateSet|on\w+Update|(add|set|update)Doc)$/,
  ],
  ['find', /^(find(One|ById|Unique|First|Many)?(OrThrow)?|selectAll|first)$/],
  [
    'filter',
    /^(n?eq|[gl]te?|i?like|is|in|not|contains|match|filter|order(By)?|sort|(and|or)?[wW]here(In|Not|Null|NotNull)?|count(Documents)?|exists|delete(One|Many)?)$/,
  ],
  ['select', /^select$/],
  ['join', /^join$|Join$|^(aggregate|groupBy)$/],
];

export const verbOf = memoize((method: string): Verb | undefined => VERBS.find(([, names]) => names.test(method))?.[0]);

/** Whether a call takes a table's name and gives the table, as `from('leads')` does. */
export const picksATable = (callee: string, receiver: string): boolean =>
  /^(from|into|table|collection|insertInto|updateTable|selectFrom|deleteFrom|knex|db|trx)$/.test(callee) &&
  !/^([A-Z]\w*|storage)$/.test(receiver);

/** What a call declares, where code then uses the names of fields, which need not be those of the columns. */
export const declares = (callee: string): 'model' | 'columns' | undefined =>
  callee === 'model' ? 'model' : /^(pg|mysql|sqlite)Table$/.test(callee) ? 'columns' : undefined;

/** Whether each member of it is a table, as in `prisma.lead` and `db.query.leads`. */
export const holdsTables = (name: string): boolean =>
  /\b(prisma( \w+)?|db|database|tx|trx|query)$/.test(phraseOf(name));

/** Whether a method runs a statement that was prepared earlier. */
export const runsAStatement = (method: string): boolean => /^(run|get|all|first|iterate|bind|execute)$/.test(method);

/** Whether a member of a result holds its rows. */
export const holdsRows = (name: string): boolean => /^(\d+|data|rows|results|recordset|docs|_doc)$/.test(name);

/** Whether a member of a result tells how the query went. */
export const describesAResult = (name: string): boolean =>
  /^(length|size|error|count|rowCount|statusText|success|meta|exists|empty|\$.*|_)$/.test(name);

/** Whether words are a name for any database's client. */
export const namesADatabase = (words: string): boolean =>
  /\b(db|database|sql|sqlite|mongo|conn|connection|tx)$/.test(words);
