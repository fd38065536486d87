import { namesAReference } from '../guess/keys.js';
import { saysReference } from '../match/said.js';
import type { Spec } from '../model/contract.js';
import { spokenIn } from '../notation/effects.js';
import { fieldsOf, type Outcome } from '../probe/outcome.js';
import { silencing } from './breakers.js';
import { remedyIn, type Mutant } from './mutant.js';

/** A mutant for each tool that speaks a reference, whether or not the contract has its receipt. */
export function receiptMutants({ receipts = [] }: Spec, written: Outcome[]): Mutant[] {
  const fields = new Map<string, string>();
  for (const { request, trace } of written) {
    for (const [at, step] of request.steps.entries()) {
      if (!('tool' in step)) continue;
      const [{ result }, spoken] = [trace.steps[at]!, spokenIn(trace, at)];
      const isDeclared = receipts.some(({ tool }) => tool === step.tool);
      for (const [field, value] of fieldsOf(result)) {
        const isReference = isDeclared || namesAReference(field);
        if (isReference && /\d/.test(String(value)) && spoken.some((text) => saysReference(text, String(value))))
          fields.set(step.tool, field);
      }
    }
  }
  return [...fields].map(([tool, field]) => ({
    kind: 'drop-receipt',
    change: `${tool} no longer spoke its reference`,
    ...remedyIn('receipts', `[{ tool: '${tool}', reference: '${field}' }]`),
    wrap: silencing(tool),
  }));
}
