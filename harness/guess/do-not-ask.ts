// Where a screen's do-not-ask list starts and ends.
import { valueAt } from '../json/path.js';
import { isObject, textsIn, unwrap } from '../json/values.js';
import type { Json, Path } from '../model/json.js';
import { escapeRegExp } from '../text/patterns.js';
import { wordsOf } from '../text/words.js';
import type { Listed, ListReader } from './question-list.js';

const USUAL_NAME = /\b(do[ _-]?not|don['’]?t)[ _-]?(re-?)?ask([ _-]?again)?\b/i;
const BULLET = /^\s*([-*+•✓✔]|\d+[.)])\s+/;
/** An empty line, or one that only underlines or divides. */
const BLANK = /^\s*([-=─]{3,}\s*)?$/;
/** A line with a label, columns or a heading's mark. "City: -" is another row of the screen, and no entry. */
const ANOTHER_ROW = /:|^\s*#|\S(\t| {3}| {2}\S)/;
const EMPHASISED = /^\s*\*\*|^\P{Ll}*$/u;

const indentOf = (line: string): number => line.search(/\S|$/);

/** The lines of a text or a page of HTML. The cells of a row stay on one. */
function linesOf(screen: Json): string[] {
  return textsIn(screen)
    .join('\n')
    .replace(/\s*<li\b[^<>]*>\s*/gi, '\n- ')
    .replace(/\s*<h\d\b[^<>]*>/gi, '\n# ')
    .replace(/<\/(td|th|dt)>\s*/gi, '\t')
    .replace(/<(br|\/(p|div|h\d|tr|dd|ul|ol))\b[^<>]*>/gi, '\n')
    .replace(/<\/?[a-z][^<>]*>/gi, '')
    .split(/\r?\n/);
}

/** The heading's line, and what follows it there. A customer's words may hold the same, so a line that it opens is preferred. */
function findHeading(lines: string[], heading: string): { at: number; rest: string } | undefined {
  const words = wordsOf(heading).map(escapeRegExp).join('[^\\p{L}\\p{N}]*');
  const opening = `^[^\\p{L}\\p{N}]*${words}`;
  const forms = [
    `${opening}[*_\\]]*(\\s*[:|=–—-][*_]*|\\t| {2}|[^\\p{L}\\p{N}]*$)`,
    `(?<![\\p{L}\\p{N}])${words}[*_]*:[*_]*`,
    `${opening}\\s`,
  ];
  for (const pattern of words ? forms.map((form) => new RegExp(form, 'iu')) : []) {
    const at = lines.findIndex((line) => pattern.test(line));
    if (at < 0) continue;
    const { index, 0: matched } = pattern.exec(lines[at]!)!;
    return { at, rest: lines[at]!.slice(index + matched.length).trim() };
  }
  return undefined;
}

/** The list that starts on the heading's line and goes on below it. Where its end is in doubt, it `hasOthers`. */
function listUnder(lines: string[], at: number, rest: string, read: ListReader): Listed {
  const heading = lines[at]!;
  const listOf = (entries: string[], isCut = false): Listed => {
    const { ids, hasOthers } = read(entries.join('\n'));
    return { ids, hasOthers: hasOthers || isCut };
  };
  const isNames = (line: string): boolean => !read(line).hasOthers;
  // What follows another label, or a full stop, may be the questions that are still to be asked.
  const [own = '', ...more] = isNames(rest) && !rest.includes(':') ? [rest] : rest.split(/[^,;|.?:]*:|\.\s/);
  if (more.length > 0) return listOf([own], true);
  const entries = rest ? [rest] : [];
  for (const line of lines.slice(at + 1)) {
    if (BLANK.test(line) && entries.length > 0) break;
    if (BLANK.test(line)) continue;
    const entry = line.replace(BULLET, '');
    const isInside = indentOf(line) > indentOf(heading) || (BULLET.test(line) && !BULLET.test(heading) && rest === '');
    if (ANOTHER_ROW.test(entry)) return listOf(entries, isInside);
    const mayGoOn = isInside || rest === '' || entries.at(-1)!.endsWith(',');
    if (!mayGoOn) break;
    // A line that names no question could be the next heading, unless it is one more of a list's bullets.
    const isBullet = BULLET.test(line) && isInside && !EMPHASISED.test(entry);
    if (!isNames(entry) && !isBullet) return listOf(entries, isInside || !EMPHASISED.test(entry));
    entries.push(entry);
  }
  return listOf(entries);
}

/** The questions that a screen says not to ask, at a path or under a heading. `undefined` if it has neither. */
export function doNotAskIn(screen: Json, where: Path, read: ListReader): Listed | undefined {
  const opened = unwrap(screen);
  const found = valueAt(opened, where);
  if (found !== undefined) {
    const list = unwrap(found);
    const isFlags = isObject(list) && Object.values(list).every((value) => typeof value === 'boolean');
    return read(isFlags ? Object.keys(list).filter((key) => list[key]) : list);
  }
  if (typeof where !== 'string') return undefined;
  const lines = linesOf(opened);
  const heading = findHeading(lines, where);
  return heading && listUnder(lines, heading.at, heading.rest, read);
}

/** The field or the words of a screen that read as the name of such a list. */
export function usualNameIn(screen: Json): string | undefined {
  const opened = unwrap(screen);
  const field = Object.keys(isObject(opened) ? opened : {}).find((key) => USUAL_NAME.exec(key)?.[0] === key);
  return field ?? USUAL_NAME.exec(textsIn(opened).join('\n'))?.[0];
}
