import { expect, test } from 'vitest';
import { approve } from '../../harness/commands/approve.js';
import { agentFiles, listed, tool, type Agent } from '../support/agent.js';
import { project } from '../support/project.js';

const agent = (rest: Partial<Agent>): Agent => ({
  tools:
    "import desk from 'desk-sdk';\n" +
    tool('pick', 'state.order = args.order;') +
    tool(
      'transfer',
      "if ((await desk.getHours()).isOpen) await desk.tickets.create({ orderId: state.order }); return 'Sent';",
    ),
  journeys: { call: [{ tool: 'pick', args: { order: 'A-1042' } }, 'transfer'] },
  questions: { order: { ask: 'Which order?', fact: 'order' } },
  wording: { offer: { spoken: 'before', source: { text: "I'll pass on your order." }, promises: ['order'] } },
  ...rest,
});

const approving = (rest: Partial<Agent>) => approve({ cwd: project(agentFiles(agent(rest))).dir });

test('no promise is approved on a guess, and the finding gives the lines that replace each', async () => {
  const report = await approving({ standIns: true, handoff: { package: undefined } });
  expect(listed(report)).toEqual(['run-guessed']);
  expect(report.findings.find(({ rule }) => rule === 'run-guessed').message).toMatchInlineSnapshot(`
    "The run guessed what it could not run, so a customer may meet another path than the one that was checked.
    desk        package: { standIn: 'desk-sdk#tickets.create' }
    condition   '(await desk.getHours()).isOpen': true   agent/tools.ts:3
    Correct what is wrong, and copy the desk into handoff, and each condition into standIns: { conditions: { … } }."
  `);
});

test('it is approved once they are in the contract', async () => {
  const report = await approving({
    standIns: { conditions: { '(await desk.getHours()).isOpen': true } },
    handoff: { package: { standIn: 'desk-sdk#tickets.create' } },
  });
  expect([report.status, listed(report)]).toEqual(['passed', []]);
});
