import { basename, parse } from 'node:path';
import { ts } from '#ts-morph';
import { groupBy } from '../../../json/lists.js';
import type { Departure } from '../describe/exits.js';
import type { Access, ColumnAccess, Machine } from '../machine.js';
import { idOf } from '../machine.js';
import { functionName, lastName, unwrap } from '../source/syntax.js';
import type { Definition } from './definitions.js';

/** A tool or a callback, with what all the walks of it noted. */
export interface Tool {
  role: Definition['role'];
  name: string;
  aliases: string[];
  node: ts.Node;
  functions: ts.Node[];
  accesses: Access[];
  columns: ColumnAccess[];
  gates: Access[];
  departures: Departure[];
  /** Every function that it runs. */
  entered: ts.Node[];
  /** The innermost of `definitions`. */
  definition: Definition;
  definitions: Definition[];
}

/** One tool is often found several times: through each caller of its factory, and again inside each wrapper. */
export function selectTools(machine: Machine): Tool[] {
  const definitions = [...groupBy(machine.definitions, ({ node }) => node).values()].flatMap((group) =>
    best(machine, group),
  );
  return [...groupBy(definitions, nameOf)].flatMap(([name, namesakes]) => {
    const groups = groupBy(namesakes, (definition) => idOf(machine, innermost(definition, namesakes).node));
    return [...groups.values()].flatMap((group): Tool[] => {
      const definition = innermost(group[0]!, namesakes);
      const { role, node } = definition;
      const accesses = group.flatMap(({ run }) => run?.accesses ?? []);
      const isScanned = group.some((each) =>
        [each.node, each.foundIn.start].some((place) => place && machine.sources.scanned.has(place.getSourceFile())),
      );
      if (!isScanned) return [];
      const aliases = [...new Set(group.flatMap((each) => [...each.aliases]))].filter((alias) => alias !== name);
      const functions = group.flatMap(({ body }) => (Array.isArray(body) ? body.map((closure) => closure.node) : []));
      // What a tool with no name does still counts, as something done outside the tools.
      return [
        {
          role: name ? role : 'reader',
          name,
          aliases,
          node,
          functions,
          accesses,
          columns: group.flatMap(({ run }) => run?.columns ?? []),
          departures: group.flatMap(({ run }) => run?.departures ?? []),
          entered: [
            ...new Set(
              group.flatMap(({ run, body, node }) => [...(Array.isArray(body) ? [] : [node]), ...(run?.entered ?? [])]),
            ),
          ],
          definition,
          definitions: group,
          gates: group.flatMap(({ gates }) => gates),
        },
      ];
    });
  });
}

/** Of the definitions made by one piece of source, prefers those made with real arguments, then those with a name. */
function best(machine: Machine, group: Definition[]): Definition[] {
  const prefer = (from: Definition[], test: (definition: Definition) => boolean): Definition[] =>
    from.some(test) ? from.filter(test) : from;
  const real = prefer(group, ({ foundIn }) => foundIn.kind !== 'outside' || !machine.called.has(foundIn.start!));
  return prefer(real, ({ name, aliases }) => name !== undefined || aliases.size > 0);
}

function nameOf({ name, aliases, variable, node }: Definition): string {
  return name ?? [...aliases][0] ?? variable ?? nameByPlace(node);
}

/** A tool with no name of its own goes by what holds it: its factory, its variable, or as a default export its file. */
function nameByPlace(node: ts.Node): string {
  const factory = ts.findAncestor(node.parent, ts.isFunctionLike) as ts.FunctionLikeDeclaration | undefined;
  if (factory) return functionName(factory);
  let whole = node;
  while (ts.isCallExpression(whole.parent) || (ts.isExpression(whole.parent) && unwrap(whole.parent) !== whole.parent))
    whole = whole.parent;
  const holder = whole.parent;
  if (ts.isVariableDeclaration(holder) || ts.isPropertyAssignment(holder)) return lastName(holder.name);
  const isDefault =
    ts.isExportAssignment(holder) || (ts.isBinaryExpression(holder) && lastName(holder.left) === 'exports');
  const { dir, name } = parse(node.getSourceFile().fileName);
  return isDefault ? (name === 'index' ? basename(dir) : name) : '';
}

/** The definition of the same name that this one only wraps, or else itself. */
function innermost(definition: Definition, namesakes: Definition[]): Definition {
  const wrapped = namesakes.find(
    ({ body }) => Array.isArray(body) && body.some((closure) => definition.run?.entered.has(closure.node)),
  );
  if (wrapped || Array.isArray(definition.body)) return wrapped ?? definition;
  // A branch on the name of a tool that is defined elsewhere guards that tool, or follows it up.
  const defined = namesakes.filter(({ body }) => Array.isArray(body));
  if (defined.length > 0) return new Set(defined.map(({ node }) => node)).size === 1 ? defined[0]! : definition;
  // Of several branches on one name, the one that does most is the tool. Another that uses the session in another
  // file may be another agent's.
  const busiest = namesakes.reduce((most, next) => ((next.run?.steps ?? 0) > (most.run?.steps ?? 0) ? next : most));
  const isApart =
    busiest.node.getSourceFile() !== definition.node.getSourceFile() &&
    definition.run?.accesses.some(({ kind }) => kind === 'write');
  return isApart ? definition : busiest;
}
