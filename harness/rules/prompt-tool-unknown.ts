import { likely } from '../guess/likely.js';
import { isForModel, toolsCalledIn, type Called } from '../guess/prompt-tools.js';
import { firstOfEach } from '../json/lists.js';
import type { ScannedText } from '../model/scan.js';
import { wordsOf } from '../text/words.js';
import type { Draft, Rule } from './shared/rule.js';

/** A model takes `switchLanguage` for `switch_language`, and some SDKs turn one into the other. */
const keyOf = (name: string): string => wordsOf(name).join('');

function lineOf({ text, written = text, line }: ScannedText, { name, index }: Called): number {
  const earlier = text.slice(0, index).split(name).length;
  return line + written.split(name, earlier).join('').split('\n').length - 1;
}

/** Whether a text is for a model, and for this agent's. A prompt file may be another program's, or a coding assistant's. */
function isOwnPrompt(prompt: ScannedText, { name, isSaidToBeTool }: Called, tools: string[]): boolean {
  const words = new Set(prompt.text.match(/[\w-]+/g));
  // A tool named by one plain word is in many a sentence by chance.
  if (tools.some((tool) => wordsOf(tool).length > 1 && words.has(tool))) return true;
  return /\.(md|txt)$/.test(prompt.file) ? likely(name, tools) !== undefined : isSaidToBeTool || isForModel(prompt);
}

function draftOf(prompt: ScannedText, called: Called, tools: string[]): Draft {
  const { name } = called;
  const meant = likely(name, tools);
  return {
    place: { file: prompt.file, line: lineOf(prompt, called) },
    fact: name,
    harm: `The prompt tells the model to call ${name}, but the agent has no such tool. The customer may get an error, or be told of something that was never done.`,
    details: [['likely', meant]],
    fix: `${meant ? `Write ${meant} in the prompt` : 'Take the instruction out'}, or give the agent a tool named ${name}.`,
  };
}

export const promptToolUnknown: Rule<'prompt-tool-unknown'> = {
  id: 'prompt-tool-unknown',
  severity: 'warning',
  description: 'The customer may not get what the prompt tells the model to do.',
  needs: 'scan',
  check({ scan: { spelt, texts = [], tools: scanned, routes, delegates = [] }, agent }) {
    if (!spelt) return [];
    const tools = [
      ...[...(agent?.tools ?? []), ...scanned.filter(({ kind }) => !kind)].map(({ name }) => name),
      ...[...routes, ...delegates].flatMap(({ tool }) => tool ?? []),
    ];
    const others = scanned.flatMap(({ name, aliases = [] }) => [name, ...aliases]);
    const known = new Set([...tools, ...others, ...spelt].map(keyOf));
    const drafts = texts.flatMap((prompt) =>
      toolsCalledIn(prompt.text)
        .filter((called) => !known.has(keyOf(called.name)) && isOwnPrompt(prompt, called, tools))
        .map((called) => draftOf(prompt, called, tools)),
    );
    return firstOfEach(drafts, ({ place, fact }) => `${place!.file} ${fact}`);
  },
};
