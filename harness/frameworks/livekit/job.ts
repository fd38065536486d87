import { EventEmitter } from 'node:events';
import type { Namespace } from '../../model/framework.js';
import { backedBy } from '../shared/inert.js';

const SIP_PARTICIPANT = 3;

/** A job in which one caller has rung in. Whatever else is asked of the job or its room is `nothing`. */
export function standInJob(nothing: Namespace): { proc: object } {
  const metadata = process.env.DESKCHECK_JOB_METADATA ?? '{}';
  const attributes = { 'sip.phoneNumber': '+12025550143' };
  const caller = { identity: 'caller', name: 'caller', sid: 'PA_caller', kind: SIP_PARTICIPANT, metadata, attributes };
  const agent = backedBy({ identity: 'agent', attributes: {} }, nothing);
  const room = Object.assign(new EventEmitter(), {
    name: 'room',
    metadata,
    isConnected: true,
    localParticipant: agent,
    remoteParticipants: new Map([[caller.identity, caller]]),
  });
  const job = {
    job: { id: 'job', metadata, agentName: 'agent', room: { name: room.name, sid: 'RM_room', metadata } },
    proc: { userData: {} },
    room: backedBy(room, nothing),
    agent,
    waitForParticipant: async () => caller,
  };
  return backedBy(job, nothing);
}
