import type { Node } from './tree.js';

const SECTIONS = new Set(
  (
    'AGENT SUPERVISOR BEHAVIOR_PROFILE TOOLS GOAL GATHER MEMORY FLOW HANDOFF DELEGATE ESCALATE COMPLETE INTENTS ' +
    'ON_START ON_ERROR ON_ACTION HOOKS CONSTRAINTS BEHAVIOR RETURN_HANDLERS VERSION DESCRIPTION LANGUAGE PERSONA ' +
    'IDENTITY LIMITATIONS INSTRUCTIONS SYSTEM_PROMPT EXECUTION GUARDRAILS TEMPLATES MESSAGES NLU MULTI_INTENT ENTITIES ' +
    'LOOKUP_TABLES ATTACHMENTS DESTINATIONS CONVERSATION TRANSFER_FLOW_POLICIES AGENTS TESTS MODE ROUTING'
  ).split(' '),
);

const ENTRY = /^([A-Za-z_][\w.-]*\??)\s*:(?!\/)\s*(.*)$/s;
const BLOCK = /^[|>][+-]?$/;
const CONDITION = /^(enabled_)?when$/i;
const ROUTE_KEY = /^(when|enabled_when|priority|pass|summary|history|(expect_)?return|on_failure|purpose)$/i;
/** No code is so long, and matching a text of many megabytes overflows the stack. */
const LONGEST_LINE = 100_000;
const DEEPEST = 100;
const MOST_JOINED = 200;

interface Line {
  indent: number;
  text: string;
  /** It is blank or a comment. */
  isEmpty: boolean;
}

function linesOf(source: string): Line[] {
  // An editor that turns each four spaces into a tab leaves the shorter indents as they were.
  const tab = /^ {2,3}\S/m.test(source) && !/^ {4}/m.test(source) ? '    ' : '  ';
  return source.split('\n').map((whole) => {
    const text = whole.trim().slice(0, LONGEST_LINE);
    const indent = /^\s*/.exec(whole)![0].replaceAll('\t', tab).length;
    return { indent, text, isEmpty: text === '' || text.startsWith('#') || text.startsWith('//') };
  });
}

function withoutComment(text: string): string {
  let quote: string | undefined;
  for (let at = 0; at < text.length; at++) {
    const char = text[at]!;
    if (quote && char === '\\') at++;
    else if (quote) quote = char === quote ? undefined : quote;
    else if (char === '"' || (char === "'" && !/\w/.test(text[at - 1] ?? ''))) quote = char;
    else if (char === '#' && /\s/.test(text[at - 1] ?? '')) return text.slice(0, at).trimEnd();
  }
  return text;
}

/** Gives a node the lines from `from` that go on with its value, and says how many those are. */
function extend(node: Node, column: number, lines: Line[], from: number): number {
  let end = from;
  const isDeeper = (line: Line | undefined): line is Line =>
    line !== undefined && (line.text === '' || line.indent > column);
  if (BLOCK.test(node.raw)) {
    // A comment in the margin does not end a block.
    while (lines[end]?.isEmpty || isDeeper(lines[end])) end++;
    const texts = lines.slice(from, end).flatMap((line) => (isDeeper(line) ? line.text : []));
    Object.assign(node, { isBlock: true, raw: texts.join(node.raw[0] === '|' ? '\n' : ' ').trim() });
    return end - from;
  }
  const goesOn = (line: Line | undefined): boolean => {
    if (!line || end - from >= MOST_JOINED || node.raw.length > LONGEST_LINE) return false;
    const isStructure = ENTRY.test(line.text) || line.text.startsWith('- ');
    if (/^\[[^\]]*$/.test(node.raw)) return line.isEmpty || (line.indent >= column && !isStructure);
    if (/^"([^"\\]|\\.)*$/.test(node.raw)) return isDeeper(line);
    return CONDITION.test(node.key ?? '') && isDeeper(line) && (line.isEmpty || !isStructure);
  };
  for (; goesOn(lines[end]); end++)
    if (!lines[end]!.isEmpty) node.raw = `${node.raw} ${withoutComment(lines[end]!.text)}`.trim();
  return end - from;
}

/** The sections of a file in the text dialect. It refuses nothing: a line that is not understood is a node with no key. */
export function parseText(source: string, file: string): Node[] {
  const lines = linesOf(source);
  const root: Node = { file, line: 1, raw: '', children: [] };
  const open = [{ node: root, column: -1 }];
  const add = (node: Node, column: number): void => {
    const isParent = ({ node: parent, column: own }: (typeof open)[number]): boolean =>
      // A list may start in the column of its key.
      own < column || (own === column && node.isItem === true && parent.key !== undefined && parent.raw === '');
    while (!isParent(open.at(-1)!) || open.length > DEEPEST) open.pop();
    open.at(-1)!.node.children.push(node);
    open.push({ node, column });
  };
  for (let at = 0; at < lines.length; at++) {
    const { indent, text, isEmpty } = lines[at]!;
    if (isEmpty) continue;
    const code = withoutComment(text);
    const dash = /^-(\s+|$)/.exec(code)?.[0];
    const rest = code.slice(dash?.length ?? 0);
    const [, key, value] = ENTRY.exec(indent === 0 && SECTIONS.has(code) ? `${code}:` : rest) ?? [];
    const node: Node = { file, line: at + 1, key, raw: value ?? rest, children: [] };
    if (code !== text) node.hasComment = true;
    let column = indent + (dash?.length ?? 0);
    if (dash && key === undefined) [node.isItem, column] = [true, indent];
    else if (dash) add({ file, line: at + 1, raw: '', isItem: true, children: [] }, indent);
    else if (indent === 1 && SECTIONS.has(key ?? '')) [node.isIndented, column] = [true, 0];
    const section = open[1]?.node.key ?? '';
    const isStrayKey =
      indent === 0 && node.raw !== '' && /^(HANDOFF|DELEGATE)$/.test(section) && ROUTE_KEY.test(key ?? '');
    // Only a tool's signature has lines under it and no key. Any other such line closes nothing, so a damaged one costs only itself.
    const isLeaf = !dash && (key === undefined ? section !== 'TOOLS' || !/[()]/.test(rest) : isStrayKey);
    if (isLeaf) {
      const holder = open.findLast((parent) => parent.column < column && parent.node !== root);
      (holder ?? open[2] ?? open.at(-1)!).node.children.push(node);
    } else add(node, column);
    if (!isLeaf || indent > 0) at += extend(node, dash ? Math.min(column, indent + 2) : column, lines, at + 1);
  }
  // A flow's steps may stand at the start of the line.
  const sections: Node[] = [];
  for (const node of root.children) {
    const last = sections.at(-1);
    if (last?.key === 'FLOW' && node.key !== node.key?.toUpperCase()) last.children.push(node);
    else sections.push(node);
  }
  return sections;
}
