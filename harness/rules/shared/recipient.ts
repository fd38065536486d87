import type { Evidence } from '../../model/evidence.js';
import { isForReceiver } from '../../notation/handoff.js';

/** What a finding calls whoever gets the package. A simulated escalation is read as a receiver, but goes to a person. */
export function recipient({ spec, agent }: Evidence): string {
  const { tools, to } = spec.handoff;
  const isEscalation = agent.isSimulated && (tools.includes('escalate') || to === 'human');
  return isForReceiver(spec) && !isEscalation ? 'receiving agent' : 'desk';
}
