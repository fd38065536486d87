import type { ScannedText } from '../model/scan.js';

/** A name that a text gives as a tool to call. */
export interface Called {
  name: string;
  /** Where the name starts in the text. */
  index: number;
  /** The text says that it is a tool, which a note to a programmer would not. */
  isSaidToBeTool: boolean;
}

const CALL = new RegExp(
  String.raw`\b(?<verb>call|invoke|trigger|use|using|run|execute)(?:ing)?\s+(?:the\s+)?` +
    String.raw`(?<before>(?:tool|function)[\s:-]+)?(?<quote>[\x60'"*]*)(?<name>[a-z]\w*(?:-\w+)*)` +
    // A name that goes on is a path, a member, a family of names or partly computed.
    String.raw`(?![\w{</@=-]|[.:]\w|(?<=_)\*)(?:\([^()\n]*\))?[\x60'"*]*(?:[ ]+(?<after>\w+))?`,
  'dgi',
);
/** Words joined as in code. One letter before a capital is a brand, such as "eBay". */
const IDENTIFIER = /^[a-z][a-z\d]*_[a-z\d_]+$|^[a-z]{2,}[A-Z][a-z]\w*$/;
/** A word that can follow a whole name. Any other may say what else it is: "call the `get_rates` endpoint". */
const GOES_ON =
  /^(tool|function|to|with|for|and|or|if|when|first|before|after|once|only|again|now|instead|then|right|as|so|\w+ly)$/i;
const NOT_AN_ORDER = /\b(not|never|no|cannot|avoid|without|instead of|rather than|\w+n['’]t)\b[^,;:—]*$/i;
const MAY_BE_ABSENT = /\b(available|enabled|provided|offered|exists?|have access|(if|when) you have)\b/i;
const SOMEONE_ELSE = /\b(they|he|she|we|I|it|(tell|ask|advise)\b.*\bto|(user|customer|caller)s? (can|should|must))\s+$/;
const ADDRESSES_MODEL = /\b(you are|you're|your (job|role|task)|(the|an?) (customer|caller|user))\b/i;

/** The sentence round a position, in two parts. */
function sentenceAt(text: string, index: number): [before: string, after: string] {
  const end = /[.!?]\s|\n/;
  return [
    text
      .slice(Math.max(0, index - 300), index)
      .split(end)
      .at(-1)!,
    text.slice(index).split(end, 1)[0]!,
  ];
}

/** Whether a position is in a block of code, or in a list under a heading such as "Never:". */
function isSetApart(text: string, index: number): boolean {
  const before = text.slice(0, index);
  const heading = before.split('\n').findLast((row) => !/^\s*([-*•] |\d+[.)] |$)/.test(row)) ?? '';
  return before.split('```').length % 2 === 0 || /\b(never|not|don['’]t|avoid)\b.{0,20}:\W*$/i.test(heading);
}

/** Each place where a text, in English, gives an order to call a tool by name. */
export function toolsCalledIn(text: string): Called[] {
  return [...text.matchAll(CALL)].flatMap(({ groups, indices, index }) => {
    const { verb = '', before = '', quote, name = '', after = '' } = groups!;
    const isSaidToBeTool = /^tool/i.test(before) || /^tool$/i.test(after);
    const isName = IDENTIFIER.test(name) || (quote && isSaidToBeTool);
    // Values and formats are "used" too, and commands are "run".
    const isCall = isSaidToBeTool || (/^(call|invoke)$/i.test(verb) && (!after || GOES_ON.test(after)));
    if (!isName || !isCall || isSetApart(text, index)) return [];
    const [start, rest] = sentenceAt(text, index);
    if (NOT_AN_ORDER.test(start) || SOMEONE_ELSE.test(start) || MAY_BE_ABSENT.test(start + rest)) return [];
    return { name, index: indices!.groups!.name![0], isSaidToBeTool };
  });
}

/** Whether a text is kept or worded as a prompt is. */
export function isForModel({ text, file }: ScannedText): boolean {
  return /prompt|instructions/i.test(file) || ADDRESSES_MODEL.test(text);
}

/** Whether an agent's option of this name gives it tools that its source does not define. */
export function bringsTools(option: string): boolean {
  return /^(toolsets|middleware|memory|workspace|capabilities|skills|plugins)$/.test(option);
}
