import { ts } from '#ts-morph';
import { lastName } from '../../../scan/js/source/syntax.js';

/** The run's stand-ins, as instrumented code reaches them. */
export const RUNTIME = '__deskcheck.standIns';

/** Gives a node's new text, from the text that it has once its children are rewritten. */
export type Rewrite = (node: ts.Node, text: string) => string;

/** Rewrites a file from its leaves up. No rewrite adds or removes a line, so the source map still holds. */
export class Rewriter {
  /** What is to be added to the end of the file. */
  readonly ending = new Set<string>();
  private readonly done = new Map<ts.Node, string>();

  constructor(readonly file: ts.SourceFile) {}

  /** A child's rewritten text. */
  textOf(node: ts.Node): string {
    return this.done.get(node)!;
  }

  /** The line breaks that are lost if only these parts of a node's text are kept. */
  breaksBeside(text: string, ...kept: string[]): string {
    const count = (part: string): number => part.split('\n').length - 1;
    return '\n'.repeat(count(text) - count(kept.join('')));
  }

  run(rewrites: Rewrite[]): string {
    const { text: source } = this.file;
    const visit = (node: ts.Node, start: number): string => {
      let [text, at] = ['', start];
      ts.forEachChild(node, (child) => {
        const from = child.getStart(this.file);
        if (from >= child.end) return;
        text += source.slice(at, from) + visit(child, from);
        at = child.end;
      });
      const result = rewrites.reduce((rest, rewrite) => rewrite(node, rest), text + source.slice(at, node.end));
      this.done.set(node, result);
      return result;
    };
    return [visit(this.file, 0), ...this.ending].join('\n;');
  }
}

/** Whether a node awaits or yields, other than inside a function of its own. */
export function suspends(node: ts.Node): boolean {
  if (ts.isAwaitExpression(node) || ts.isYieldExpression(node)) return true;
  return !ts.isFunctionLike(node) && (ts.forEachChild(node, suspends) ?? false);
}

/** Whether a branch ends by leaving its function or its loop. */
export function exits(node: ts.Statement): boolean {
  const last = ts.isBlock(node) ? node.statements.at(-1) : node;
  if (!last) return false;
  const isExit = ts.isExpressionStatement(last) && lastName(last.expression) === 'exit';
  return isExit || ts.isReturnStatement(last) || ts.isThrowStatement(last) || ts.isBreakOrContinueStatement(last);
}
