import { expect, test } from 'vitest';
import * as guess from '../../harness/guess/transfer.js';

test.each<[keyof typeof guess, string[], string[]]>([
  ['isTransferToPerson', ['transferToHuman', 'talk_to_manager', 'escalate'], ['transfer_funds', 'get_operator']],
  ['mayBeTransfer', ['handOver', 'ask_human', 'escalated'], ['wire_transfer', 'find_person']],
  ['namesATransfer', ['call.transferred', 'LIVE_AGENT', 'handoff'], ['human_message', 'audio']],
  ['namesAPerson', ['Human_Desk', 'LiveSupport', 'staff'], ['Supervisor', 'Billing_Manager', 'Delivery']],
  ['leadsToAPerson', ['transfer_to_escalations', 'to_operator'], ['transfer_to_billing']],
  ['isForADesk', ['support_tickets', 'Handoffs', 'callQueue'], ['orders']],
  ['filesATicket', ['create_support_ticket', 'request_callback'], ['get_ticket', 'create_order']],
])('%s', (name, yes, no) => {
  expect([...yes, ...no].filter((candidate) => guess[name](candidate))).toEqual(yes);
});
