import { basename } from 'node:path';
import { checkAddon } from './connections.js';
import { patch, wrapped, type AnyFunction } from './patch.js';
import type { Sqlite } from './sqlite.js';

const SQLITE = /^(better-sqlite3(-multiple-ciphers)?|sqlite3|@?libsql)$/;
/** These only compute: password hashes, and the masking of WebSocket frames. */
const PURE = /^((@node-rs\/)?(bcrypt|argon2)|bufferutil|utf-8-validate)$/;
const PLATFORM = /[-/.](linux(musl)?|darwin|win32|freebsd|android)\b.*$/;

/** The addon's package, or else its file, by a name that is the same on every machine. */
function addonName(file: string): string {
  const inPackage = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)\//.exec(file.replaceAll('\\', '/'))?.[1];
  return (inPackage ?? basename(file, '.node')).replace(PLATFORM, '');
}

/** What an addon exports, with `check` before each of its functions, constructors and static methods. */
function checked(value: unknown, check: () => void, seen = new Map<unknown, object>()): unknown {
  const isFunction = typeof value === 'function';
  if (!isFunction && (value as object | undefined)?.constructor !== Object) return value;
  if (seen.has(value)) return seen.get(value);
  const copy = isFunction ? wrapped(value as AnyFunction, (args, proceed) => (check(), proceed(args))) : {};
  seen.set(value, copy);
  for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(value))) {
    if (Object.hasOwn(copy, name)) continue;
    Object.defineProperty(
      copy,
      name,
      'value' in member ? { ...member, value: checked(member.value, check, seen) } : member,
    );
  }
  return copy;
}

/**
 * Native code opens files and sockets past every other guard. So SQLite's addons are given scratch copies, and any other
 * is refused when it is called. A package may call its own while it is imported: it has been handed nothing yet.
 */
export function guardAddons(sqlite: Sqlite, isImporting: () => boolean): void {
  patch(process, 'dlopen', (dlopen) => (...args) => {
    dlopen.apply(process, args);
    const [module, file] = args as [{ exports: object }, string];
    const name = addonName(file);
    if (SQLITE.test(name)) sqlite.guard(module.exports);
    else if (!PURE.test(name))
      module.exports = checked(module.exports, () => isImporting() || checkAddon(name)) as object;
  });
}
