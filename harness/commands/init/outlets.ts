import { resolve } from 'node:path';
import { asideOf, isWrite } from '../../guess/effect.js';
import { isForADesk } from '../../guess/transfer.js';
import { unique } from '../../json/lists.js';
import { isObject, unwrap } from '../../json/values.js';
import type { Outlet } from '../../model/contract.js';
import type { Effect } from '../../model/effect.js';
import type { Json } from '../../model/json.js';
import type { Scan } from '../../model/scan.js';
import { contentOf } from '../../notation/effects.js';
import { fieldsOf, type Outcome } from '../../probe/outcome.js';
import { fieldsShowing } from '../../probe/showing.js';
import { fromSpecs } from './candidates.js';

/** How many of the journey's facts a value shows. */
function factsShown(value: Json | undefined, { facts }: Outcome): number {
  const fields = fieldsOf(value);
  return [...facts.values()].filter(({ versions }) =>
    versions.some((version) => typeof version.value !== 'boolean' && fieldsShowing(fields, version.value).length > 0),
  ).length;
}

/** The requests that carry a fact, or failing those the last one. */
function inRequests(writes: Effect[], outcome: Outcome): Outlet | Outlet[] | undefined {
  const requests = writes.filter(({ kind }) => kind === 'request');
  const carrying = requests.filter(({ payload }) => factsShown(payload, outcome) > 0);
  const outlets = unique((carrying.length > 0 ? carrying : requests.slice(-1)).map(({ entry }) => entry!));
  return outlets.length > 1
    ? outlets.map((request) => ({ request }))
    : outlets[0]
      ? { request: outlets[0] }
      : undefined;
}

/** Of the tables that the stand-in for a SQL driver was given rows for, the one that a desk would read. */
function inTable(writes: Effect[], outcome: Outcome, inserted: string | undefined): Outlet | undefined {
  const last = writes.findLast(({ target }) => target === inserted);
  const tables = last && contentOf(last);
  const scoreOf = ([name, rows]: [string, Json]): number => (isForADesk(name) ? 100 : 0) + factsShown(rows, outcome);
  const [table] = Object.entries(isObject(tables) ? tables : {}).sort((a, b) => scoreOf(b) - scoreOf(a));
  return table && { call: inserted!, path: table[0] };
}

function inFile(writes: Effect[], cwd: string): Outlet | undefined {
  const file = writes.findLast(({ kind, target }) => kind === 'file' && /^[^<].*\.(jsonl?|ndjson)$/.test(target));
  // A name with a digit in it is made anew for each handoff.
  return file && { file: fromSpecs(cwd, resolve(cwd, file.target)).replace(/[^/]*\d[^/]*(?=\.\w+$)/, '*') };
}

/** With nothing in the ledger: a part of the result, or what the source hands to the desk's code. */
function inCode(outcome: Outcome, scan: Scan, tool: string, cwd: string): Outlet {
  const { result = null } = outcome.trace.steps.at(-1) ?? {};
  const [{ emitter, dispatch } = {}] = scan.homeMade ?? [];
  if (emitter) return { call: `${fromSpecs(cwd, dispatch!.file)}#${emitter}`, arg: 1 };
  const returned = unwrap(result);
  const parts = Object.entries(isObject(returned) ? returned : {}).filter(([, value]) => isObject(unwrap(value)));
  const [part] = parts.sort(([, a], [, b]) => factsShown(b, outcome) - factsShown(a, outcome));
  if (part) return { result: part[0] };
  const call = scan.tools.find(({ name }) => name === tool)?.transfer?.exits.findLast(({ how }) => how === 'call');
  if (!call?.target || factsShown(result, outcome) > 1) return { result: [] };
  const [module = '', name] = call.target.split('#');
  return { call: `${fromSpecs(cwd, module)}#${name}`, ...(call.argument ? { arg: call.argument } : {}) };
}

/** Where a journey's last step, the transfer, sent its package. `inserted` is the function that a stand-in gives its rows to. */
export function outletsOf(
  outcome: Outcome,
  scan: Scan,
  tool: string,
  cwd: string,
  inserted?: string,
): Outlet | Outlet[] {
  const { ledger, steps } = outcome.trace;
  const writes = ledger.filter(
    (effect) => effect.step === steps.length - 1 && isWrite(effect) && (effect.target === inserted || !asideOf(effect)),
  );
  return (
    inRequests(writes, outcome) ??
    inTable(writes, outcome, inserted) ??
    inFile(writes, cwd) ??
    inCode(outcome, scan, tool, cwd)
  );
}
