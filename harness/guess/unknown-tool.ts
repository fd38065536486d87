import { escapeRegExp } from '../text/patterns.js';

const TOOL = '(tool|function|handler|executor)';
const UNKNOWN = 'unknown|unrecogni[sz]ed|unsupported|unhandled|no such';
const NOT_FOUND = 'not[ _](found|registered|implemented|defined)|does not exist';
const EITHER = new RegExp(`\\b(${UNKNOWN}|${NOT_FOUND})\\b`, 'i');

/** Whether a dispatcher's source has the words with which it would refuse a name that it does not know. */
export function mayRefuseUnknownTool(code: string): boolean {
  return EITHER.test(code);
}

/** Whether a dispatcher's answer says that it has no such tool. */
export function saysToolIsUnknown(answer: string, tool: string): boolean {
  const name = `\\W*${escapeRegExp(tool)}\\W*`;
  const forms = [
    `\\b(${UNKNOWN}|no)[ _]${TOOL}(\\W*$|( \\w+){0,2}${name}$| (found|registered))`,
    `\\b${TOOL}( for)?(${name}|[ _])(is |was )?(${NOT_FOUND})`,
    `\\[[\\w.]*name\\] is not a function`,
  ];
  return new RegExp(forms.join('|'), 'i').test(answer);
}
