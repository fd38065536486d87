import { expect, test } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { init } from '../../harness/commands/init/index.js';
import { listed } from '../support/agent.js';
import { project } from '../support/project.js';
import { gated, mantle, pyTool, sets } from '../support/rasa.js';

const ferry = (key: string) =>
  mantle({
    memory: { booking_label: '', booking_name: '' },
    skills: {
      rebook: {
        front: gated('hold_crossing', 'session.rebook.port'),
        public: { port: 'type: categorical, enum_values: [Rosslare, Fishguard], llm_settable: true' },
        tools: [
          pyTool(
            'hold_crossing',
            'if context.memory.get("booking_label") is None:',
            `    ${sets('booking_label', '"Crossing from " + context.memory.get("port")')}`,
          ),
        ],
      },
      handoff: {
        tools: [
          'import json, os, uuid',
          pyTool(
            'transfer_to_human',
            'os.makedirs("queue", exist_ok=True)',
            'with open(f"queue/ho_1{uuid.uuid4().hex}.json", "w") as file:',
            `    json.dump({"booking": context.memory.get("${key}"), "queue": "ferries"}, file)`,
          ),
        ],
      },
    },
  });

test.each([
  ['booking_name', ['fact-lost booking_label', 'handoff-unread', 'key-never-written booking_name']],
  ['booking_label', ['handoff-unread']],
])('a Mantle project whose transfer collects %s goes from init to its findings', async (key, finds) => {
  const { dir: cwd, read, files } = project(ferry(key));
  expect((await init({ cwd })).errors).toEqual([]);
  const contract = read('specs/handoff.contract.ts');
  expect(contract).toContain("agent: { framework: 'rasa', root: '..' }");
  expect(contract).toContain("[{ set: { port: 'Rosslare' } }, 'hold_crossing', 'transfer_to_human']");
  expect(listed(await check({ cwd, update: true, runs: 20 }))).toEqual(finds);
  expect(files().filter((file) => file.startsWith('queue'))).toEqual([]);
});

test('the stub of a request gets the fields that a Python tool takes from the reply', async () => {
  const transfer = pyTool(
    'transfer_to_human',
    'reply = json.load(urllib.request.urlopen("https://desk.example/tickets", b\'{"queue": "ferries"}\'))',
    'print(reply["ticket"]["id"])',
    'print(reply["ticket"]["url"], reply["wait"])',
  );
  const { dir: cwd, read } = project(
    mantle({ skills: { handoff: { tools: ['import json, urllib.request', transfer] } } }),
  );
  expect((await init({ cwd })).errors).toEqual([]);
  expect(read('specs/handoff.contract.ts')).toMatch(/ticket: \{\s+id: .*url: .*wait: /s);
});
