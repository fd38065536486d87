// A journey's steps as a contract writes them, and as a run takes them.
import { same } from '../json/values.js';
import type { CallStep, Overlap, Script, Step, WrittenStep } from '../model/contract.js';

const asStep = <S extends Step>(step: string | S): S | CallStep => (typeof step === 'string' ? { tool: step } : step);

export function readSteps(written: readonly WrittenStep[]): Pick<Script, 'steps' | 'overlap'> {
  const steps: Step[] = [];
  const overlap: Overlap = {};
  for (const entry of written) {
    if (typeof entry === 'string') steps.push(asStep(entry));
    else if ('otherCustomer' in entry) overlap.other = { before: steps.length, steps: entry.otherCustomer.map(asStep) };
    else if ('together' in entry) {
      (overlap.together ??= []).push(...entry.together.slice(1).map((_, at) => steps.length + at + 1));
      steps.push(...entry.together.map(asStep));
    } else {
      const { times = 1, ...step } = entry;
      steps.push(...Array.from({ length: times }, () => step));
    }
  }
  return { steps, ...(Object.keys(overlap).length > 0 && { overlap }) };
}

/** Fewer steps that are alike read better one by one. */
const MANY = 4;

function briefly(step: Step): string | Step {
  const isBare = 'tool' in step && Object.entries(step).every(([key, value]) => key === 'tool' || value === undefined);
  return isBare ? step.tool : step;
}

export function writeSteps({ steps, overlap: { together = [], other } = {} }: Script): WrittenStep[] {
  const written: WrittenStep[] = [];
  for (let at = 0, count; at < steps.length; at += count) {
    if (other?.before === at) written.push({ otherCustomer: other.steps.map(briefly) });
    const lengthWhile = (goesOn: (next: number) => boolean): number => {
      let length = 1;
      while (at + length < steps.length && other?.before !== at + length && goesOn(at + length)) length++;
      return length;
    };
    const [atOnce, alike] = [
      lengthWhile((next) => together.includes(next)),
      lengthWhile((next) => same(steps[next], steps[at]) && !together.includes(next + 1)),
    ];
    count = atOnce > 1 ? atOnce : alike >= MANY ? alike : 1;
    if (atOnce > 1) written.push({ together: steps.slice(at, at + count).map(briefly) as (string | CallStep)[] });
    else written.push(count > 1 ? { ...steps[at]!, times: count } : briefly(steps[at]!));
  }
  return written;
}
