import { escapeRegExp } from '../../text/patterns.js';
import { EXTERNAL } from './resolve.js';

const IMPORT = new RegExp(`^import\\s*([^";]*?)\\s*(?:from\\s*)?"${EXTERNAL}(\\d+)"[^;]*;`, 'gm');
const DYNAMIC = new RegExp(`\\b(import|__require)\\(\\s*(?:/[*/][^"]*)?"${EXTERNAL}(\\d+)"`, 'g');
const TAP = /__deskcheck\.(tap|tapMock)\(\(\) => ([\w$]+)(\.[\w$]+)?, ("[^"]*")\)/g;
const COLLECTION = /^var ([\w$]+) = (?:\/\*.*?\*\/ )?(?:\[\]|new (?:Map|Set)\(\));$/gm;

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
  // CommonJS may rely on sloppy mode, and a function has only one mode.
  const hoisted = code.includes('__commonJS(') ? [] : ['"use strict";'];
  const body = code
    .replace(IMPORT, (statement, clause: string, index: string) => {
      hoisted.push(bindings(clause, index));
      return keepLines('', statement);
    })
    .replace(DYNAMIC, (call, how: string, index: string) =>
      keepLines(`__deskcheck.${how === 'import' ? 'load' : 'require'}(${index}`, call),
    )
    .replace(TAP, (_, method: string, name: string, member: string | undefined, call: string) => {
      // What a mock exports from a CommonJS module is not its own.
      if (member && method === 'tapMock') return '';
      const load = member && new RegExp(`\\b${escapeRegExp(name)} = __toESM\\(([\\w$]+)\\(`).exec(code)?.[1];
      if (load) return `${load} = __deskcheck.tapCommonJs(${load}, ${call})`;
      if (member) return `${name} = __deskcheck.tapCommonJs(() => ${name}, ${call})()`;
      // A bundle's top-level bindings are all assignable, so calls from inside the module are seen too.
      const tap = `${name} = __deskcheck.${method}(${name}, ${call})`;
      // A declared function exists from the start, so it is tapped before its own module can copy it.
      hoisted.push(`if (typeof ${name} === "function") ${tap};`);
      return tap;
    });
  const collections = Array.from(code.matchAll(COLLECTION), ([, name]) => `${name}: () => ${name}`);
  return `${hoisted.join('')}${body}\n__deskcheck.collections = { ${collections.join(', ')} };`;
}
