import { ts } from '#ts-morph';
import type { Bundle } from '../../protocol.js';
import { describingClasses } from './classes.js';
import { askingConditions } from './conditions.js';
import { registering } from './handlers.js';
import { Rewriter } from './rewriter.js';
import { fillingUnset } from './unset.js';
import { guardingModule, keepingValues } from './values.js';

/** A module's source, made to run on stand-ins. `labels` has the label of each handler in it, by its tool.
 * `isEntered`: the run starts at a handler, and not where the program does. */
export function instrumented(
  path: string,
  source: string,
  labels: [string, string][],
  bundle: Bundle,
  isEntered: boolean,
): string {
  const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
  const file = ts.createSourceFile(path, source, options, true);
  // The bundler words a syntax error better.
  if ((file as unknown as { parseDiagnostics: unknown[] }).parseDiagnostics.length > 0) return source;
  const rewriter = new Rewriter(file);
  const handlers = labels.map(([tool, label]) => registering(rewriter, tool, label));
  for (const [at, { way }] of handlers.entries()) bundle.ways[labels[at]![0]] = way;
  return rewriter.run([
    describingClasses(rewriter),
    ...(isEntered
      ? [
          fillingUnset(
            rewriter,
            handlers.flatMap(({ makers }) => makers),
          ),
        ]
      : []),
    ...keepingValues(rewriter),
    askingConditions(rewriter, bundle.conditions),
    ...handlers.map(({ rewrite }) => rewrite),
    guardingModule,
  ]);
}
