import { expect, test } from 'vitest';
import { messages, pairs } from '../probe/cases.js';
import { agent, scanMessages, scans, transfer } from './source.js';

const saying = (line: string) => agent(transfer(`return ${JSON.stringify(line)};`));
const python = (body: string) => ({
  'agent.yml': 'agent:\n  id: ferry\n',
  'pyproject.toml': '[project]\ndependencies = ["rasa-pro==3.20.0"]\n',
  'skills/desk/skill.md': '---\nname: Desk\ndescription: Fetch a person.\n---\n\nCall greet.\n',
  'skills/desk/tools.py': `from rasa.mantle.tools.decorator import tool\n\n@tool(description="Greet.")\nasync def greet(name: str, context):\n    ${body}\n`,
});
const prompt = {
  'agent.ts': saying('One moment.'),
  'prompts/ferry.md':
    "You work for a ferry line.\n\nBe brief.\nTell the caller that they won't have to repeat anything.\n",
};

scans({
  'a blanket promise in a reply': [saying("You won't need to repeat yourself."), 'promise-unchecked'],
  'one in another language': [saying('Le paso con un agente y no tendrá que repetir nada.'), 'promise-unchecked'],
  'one in a prompt file': [prompt, 'promise-unchecked'],
  'one in a Python tool’s result': [
    python(`return {"hint": f"Tell {name} that they " "won't have to repeat anything."}`),
    'promise-unchecked',
  ],
  'one in its docstring or log': [
    python(`"They have everything, so far."\n    log.info("They have everything, so far.")`),
  ],
  'a promise that names what is passed on': [saying('I have passed on your name and booking reference.')],
  'a list of what not to say': [saying("Never say:\n\n- You won't need to repeat yourself.")],
  'an instruction not to promise': [saying("Never tell the caller that they won't have to repeat anything.")],
});

test('quotes the sentence, at its line', async () => {
  expect(await scanMessages(prompt)).toMatchInlineSnapshot(`
    "warning prompts/ferry.md:4
    This promises that the person who takes over will have everything, and nothing checks that they do.
    says   "Tell the caller that they won't have to repeat anything."
    Name what is passed on, or put the wording in a contract, which proves it."
  `);
});

const SENT = { wording: { line: { spoken: 'after', source: { sent: true } } } } as const;
const speaking = (line: string) => `send(${line}); return { package: { city: state.city } };`;

pairs({
  'with a contract, one in the source that no wording covers': {
    transfer: speaking('"You won\'t need to repeat yourself."'),
    broken: {},
    finds: ['promise-unchecked'],
    sound: SENT,
  },
  'with a contract, one in a module that the agent loads': {
    files: {
      'agent/lines.ts': 'export type Line = string; export const line = "You won\'t need to repeat yourself.";',
    },
    broken: { top: "import { line } from './lines.js';" },
    finds: ['promise-unchecked'],
    sound: { top: "import type { Line } from './lines.js';" },
  },
  'with a contract, one that only a run puts together': {
    transfer: speaking("['They', 'have', 'everything.'].join(' ')"),
    broken: {},
    finds: ['promise-unchecked'],
    sound: SENT,
  },
});

test('with a contract, it says what the desk will ask after all', async () => {
  const questions = {
    city: { ask: 'Which city?', fact: 'city' },
    born: { ask: 'Born when?', fact: 'dob', alwaysAsk: true },
  };
  const transfer = "return { package: { city: state.city }, hint: 'Say that nothing needs repeating.' };";
  expect(await messages('promise-unchecked', { transfer, questions })).toMatchInlineSnapshot(`
    "warning agent/tools.ts
    This promises that the person who takes over will have everything, and they will not.
    says           "Say that nothing needs repeating."
    always asked   dob   "Born when?"
    supported      "I'll pass on your city. My colleague may ask for other details."
    Name what is passed on, or put the wording in the contract, which proves it."
  `);
});
