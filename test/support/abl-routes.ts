import { expect } from 'vitest';
import { check } from '../../harness/commands/check.js';
import { abl, ablContract, COMPLETES, entry, gathers, handoffs, shown, type InlineAgents } from './abl.js';
import { project } from './project.js';

/** Two targets that can finish. */
export const BAYS = { Tyres: COMPLETES, Paint: COMPLETES };

/** A desk that gathers `plate` and has one route, to `Tyres`. The route is on line 4, and these keys start on line 5. */
export const routed = (...keys: string[]) => ({
  Desk: handoffs(entry('Tyres', ...keys)) + gathers('plate'),
  Tyres: COMPLETES,
});

/** What one rule finds in a project whose contract has these `routes`. */
export async function contractFinds(rule: string, agents: InlineAgents, routes: object) {
  const report = await check({ cwd: project({ ...abl(agents), ...ablContract({ routes }) }).dir });
  expect(report.errors).toEqual([]);
  return report.findings.filter((finding) => finding.rule === rule).map(shown);
}

/** What one rule finds when a desk that was told a plate hands off to `Tyres` with these keys, in a simulation. */
export async function handoffFinds(rule: string, keys: string[], handoff: object = {}) {
  const contract = ablContract({
    journeys: { one: [{ customer: 'It is KT19 XRB' }, { set: { plate: 'KT19 XRB' } }, 'Tyres'] },
    handoff: { tool: 'Tyres', package: { receiver: true }, ...handoff },
    questions: { plate: { ask: 'Your plate?', fact: 'plate' } },
  });
  const report = await check({
    cwd: project({ ...abl(routed('WHEN: true', ...keys)), ...contract }).dir,
    update: true,
  });
  expect(report.errors).toEqual([]);
  return report.findings.filter((finding) => finding.rule === rule).map(({ message }) => message);
}
