import { escapeRegExp } from '../../text/patterns.js';
import type { Tapped } from './taps.js';

/** Lets `handoff.package.call` watch a top-level name that its module does not export, or calls without its exports. */
export function openedToTap(source: string, { name, call }: Tapped): string {
  const word = `${escapeRegExp(name)}(?![\\w$])`;
  if (!new RegExp(`^(?:async +)?(?:function|class|const|let|var) +${word}`, 'm').test(source)) return source;
  const isCommonJs =
    /\b(module\.exports|exports\.[\w$]+ *=|require\()/.test(source) && !/^(import|export)\s/m.test(source);
  if (!isCommonJs) {
    const isExported = new RegExp(`^;?export *\\{[^}]*(?<![\\w$])${word}\\s*[,}]`, 'm').test(source);
    return isExported ? source : `${source}\n;export { ${name} };`;
  }
  const assignable = source.replace(new RegExp(`^const(?= +${word})`, 'm'), 'let  ');
  return `${assignable}\n;${name} = __deskcheck.tapLocal(${name}, "${encodeURIComponent(call)}"); module.exports.${name} ??= ${name};`;
}
