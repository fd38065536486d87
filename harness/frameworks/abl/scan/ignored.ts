import { keysOf } from '../project/entries.js';
import { child, descendants, isNamed, textOf, type Node } from '../project/tree.js';
import type { Agent, Entry } from '../project/types.js';
import { entriesIn } from './grades.js';
import { doubtful, misreading } from './misreading.js';
import type { Misreading } from './settings-types.js';

const SHARED_KEYS =
  'to when enabled_when pass summary on_failure timeout memory_grants experience_mode remote location endpoint protocol';
const KEYS = {
  handoff: `${SHARED_KEYS} priority history context return expect_return on_return map async async_timeout respond grant_memory`,
  delegate: `${SHARED_KEYS} agent purpose input returns use_result`,
};
const CONTEXT_KEYS = ['pass', 'summary', 'history', 'set', 'memory_grants'];
/** Sections in which `HANDOFF:` and the like are not a step's or a hook's own keys. */
const PLAIN_SECTIONS = /^(AGENT|SUPERVISOR|GOAL|PERSONA|DESCRIPTION|GATHER|MEMORY|INTENTS|HANDOFF|DELEGATE|COMPLETE)$/;
const ROUTING_SECTION = /^(HANDOFF|DELEGATE|ESCALATE|COMPLETE)$/;

function unknownKey(key: Node, { kind, to }: Entry): Misreading {
  if (key.key === undefined)
    return doubtful(
      misreading(
        key,
        'This line is no "KEY: value"',
        `the route to ${to.text} goes without it`,
        'Write it as a key and a value, or start it with #.',
      ),
    );
  if (kind === 'delegate' && isNamed(key, 'history'))
    return misreading(
      key,
      `${key.key} is ignored on a DELEGATE`,
      `${to.text} gets none of the conversation`,
      'Give it what it needs in INPUT, or use a HANDOFF with RETURN: true.',
    );
  const instead = { map: 'RETURNS', on_fail: 'ON_FAILURE', set: 'set under CONTEXT' }[key.key.toLowerCase()];
  const found = misreading(
    key,
    `${key.key} is no key of a ${kind.toUpperCase()}`,
    `the route to ${to.text} goes without it`,
    typeof instead === 'string' ? `Write ${instead}.` : 'Correct its spelling or its indent, or remove it.',
  );
  return doubtful(found, !isNamed(key, 'map'));
}

function inContext({ node, to }: Entry, isText: boolean): Misreading[] {
  return keysOf(child(node, 'context')).flatMap((entry) => {
    const { key = '' } = entry;
    const lower = key.toLowerCase();
    if (key === '' || lower === 'grant_memory') return [];
    if (!CONTEXT_KEYS.includes(lower))
      return doubtful(
        misreading(
          entry,
          `${key} is no key of CONTEXT`,
          `the route to ${to.text} goes without it`,
          `Use one of ${CONTEXT_KEYS.join(', ')}, or move it out of CONTEXT.`,
        ),
      );
    if (isText && key !== lower)
      return misreading(
        entry,
        `${key} is dropped inside CONTEXT, where keys are lower case`,
        lower === 'history'
          ? `${to.text} gets the default history`
          : `${to.text} does not get it and may ask the customer again`,
        `Write ${lower}.`,
      );
    const twin = child(node, lower);
    return twin && twin.raw !== entry.raw
      ? doubtful(
          misreading(
            entry,
            `${key} is set both here and on line ${twin.line}`,
            'one of the two is ignored',
            'Keep one.',
          ),
        )
      : [];
  });
}

function inHandoff(key: Node, { to }: Entry, isText: boolean): Misreading | [] {
  if (isNamed(key, 'return', 'expect_return') && !/^(true|false)$/.test(key.raw)) {
    const found = misreading(
      key,
      `${key.key}: ${key.raw} is read as false`,
      `the customer stays with ${to.text} and nothing comes back`,
      'Write true or false, in lower case with no quotes.',
    );
    return doubtful(found, !isText || /^(true|false)\s+\/\//.test(key.raw));
  }
  if (isNamed(key, 'memory_grants'))
    return doubtful(
      misreading(
        key,
        `${key.key} is read only inside CONTEXT`,
        `${to.text} is granted nothing`,
        'Move it under CONTEXT, in lower case.',
      ),
    );
  if (isText && isNamed(key, 'async_timeout'))
    return misreading(
      key,
      `${key.key} is ignored in an .abl file`,
      `the customer waits the default time for ${to.text}`,
      'Write TIMEOUT.',
    );
  if (isText && isNamed(key, 'summary') && key.isBlock)
    return doubtful(
      misreading(
        key,
        'A summary of several lines is read only inside CONTEXT',
        `${to.text} may not get it`,
        'Put it on one line, or under CONTEXT.',
      ),
    );
  return [];
}

function inDelegate(key: Node, { to }: Entry): Misreading | [] {
  return isNamed(key, 'use_result') && /\s/.test(textOf(key)!)
    ? doubtful(
        misreading(
          key,
          `${key.key} takes the name of a variable and ignores prose`,
          `nothing says what to do with the answer of ${to.text}`,
          "Name a variable, and move the prose to the agent's instructions.",
        ),
      )
    : [];
}

function inEntry(entry: Entry, isText: boolean): Misreading[] {
  const known = KEYS[entry.kind].split(' ');
  const lines = entry.node.children.filter(({ key, raw }) => !ROUTING_SECTION.test(key ?? '') || raw !== '');
  const commented = descendants(entry.node).filter(({ hasComment }) => hasComment);
  return [
    ...lines.flatMap((key) =>
      !isNamed(key, ...known)
        ? unknownKey(key, entry)
        : entry.kind === 'handoff'
          ? inHandoff(key, entry, isText)
          : inDelegate(key, entry),
    ),
    ...(entry.kind === 'handoff' ? inContext(entry, isText) : []),
    ...[...new Map(commented.map((node) => [node.line, node])).values()].map((node) =>
      doubtful(
        misreading(
          node,
          'A comment after a value is not supported',
          'it may be read as part of the value',
          'Move it to a line of its own.',
        ),
      ),
    ),
  ];
}

function inSection(section: Node, isText: boolean): Misreading[] {
  const inside = descendants(section);
  const isNested = ({ key = '', raw, children }: Node): boolean =>
    isText && PLAIN_SECTIONS.test(section.key ?? '') && ROUTING_SECTION.test(key) && raw === '' && children.length > 0;
  const found = [...(section.isIndented ? [section] : []), ...inside.filter(isNested)].map((header) =>
    doubtful(
      misreading(
        header,
        `${header.key}: does not start its line`,
        'the section may be read as part of the one above',
        'Remove the indent.',
      ),
    ),
  );
  for (const node of inside) {
    if (section.key === 'TOOLS' && isNamed(node, 'on_result') && !child(node, 'set', 'do'))
      found.push(
        doubtful(
          misreading(
            node,
            `${node.key} has neither set: nor do:`,
            "the tool's result may not be stored",
            'Put the assignments under set:.',
          ),
        ),
      );
    if (section.key === 'ESCALATE' && isNamed(node, 'skill_tags', 'priority_boost'))
      found.push(
        doubtful(
          misreading(
            node,
            `${node.key} is ignored`,
            'the customer is queued without it',
            `Write ${isNamed(node, 'skill_tags') ? 'skills' : 'priority'}.`,
          ),
          !descendants(child(section, 'routing')).includes(node),
        ),
      );
    if (isText && section.key === 'COMPLETE' && isNamed(node, 'set') && node.raw === '')
      found.push(
        doubtful(
          misreading(
            node,
            'A SET block in COMPLETE is dropped',
            'its variables get no value',
            'Write SET: name = value on one line.',
          ),
        ),
      );
  }
  return found;
}

/** What an agent says that the platform accepts without a word, and does not do. */
export function ignoredIn(agent: Agent): Misreading[] {
  const isText = agent.dialect === 'text';
  return [
    ...entriesIn(agent).flatMap((entry) => inEntry(entry, isText)),
    ...agent.sections.flatMap((section) => inSection(section, isText)),
  ].sort((a, b) => a.line - b.line);
}
