import { EXTERNAL } from './resolve.js';

const IMPORT = new RegExp(`^import\\s*([^";]*?)\\s*(?:from\\s*)?"${EXTERNAL}(\\d+)"[^;]*;`, 'gm');
const DYNAMIC = new RegExp(`\\b(import|__require)\\(\\s*(?:/[*/][^"]*)?"${EXTERNAL}(\\d+)"`, 'g');
const TAP = /__deskcheck\.tap\(\(\) => ([\w$]+)(\.[\w$]+)?\)/;

/** `a, { b as c }` as declarations that read from the loaded package. */
function bindings(clause: string, index: string): string {
  const from = `__deskcheck.imported(${index})`;
  const [, names] = /\{([^}]*)\}/.exec(clause) ?? [];
  const [, namespace] = /\*\s*as\s+(\S+)/.exec(clause) ?? [];
  const [first] = /^[^\s{*,]+/.exec(clause) ?? [];
  return [
    first ? `var ${first} = ${from}.default;` : '',
    namespace ? `var ${namespace} = ${from};` : '',
    names ? `var {${names.replace(/\s+as\s+/g, ': ').replace(/\s+/g, ' ')}} = ${from};` : '',
  ].join('');
}

function keepLines(replacement: string, original: string): string {
  return replacement + original.replace(/[^\n]/g, '');
}

/**
 * Turns esbuild's ES module into the body of a function, which can be evaluated again for fresh module state.
 * CommonJS output would need none of this, but it forbids top-level await. Lines stay where the source map has them.
 */
export function link(code: string): string {
  return code
    .replace(IMPORT, (statement, clause: string, index: string) => keepLines(bindings(clause, index), statement))
    .replace(DYNAMIC, (call, how: string, index: string) =>
      keepLines(`__deskcheck.${how === 'import' ? 'load' : 'require'}(${index}`, call),
    )
    .replace(TAP, (_, name: string, member?: string) =>
      // A bundle's top-level bindings are all assignable, so calls from inside the module are seen too.
      member ? `__deskcheck.tapMember(${name}.default, "${member.slice(1)}")` : `${name} = __deskcheck.tap(${name})`,
    );
}
