import type { ReceiptResult } from '../../../model/report.js';
import { code, paragraph, section, table, unmeasured } from '../blocks.js';
import type { Section, Status } from '../document.js';

export const RECEIPT_STATUS: Record<ReceiptResult['status'], Status> = {
  sent: { tone: 'good', label: 'Sent by code' },
  none: { tone: 'good', label: 'None due' },
  'left-to-model': { tone: 'bad', label: 'Left to the model' },
  wrong: { tone: 'bad', label: 'Wrong reference' },
  premature: { tone: 'bad', label: 'Claims success early' },
  'pending-unsaid': { tone: 'warn', label: 'Not said to be pending' },
  'on-refusal': { tone: 'bad', label: 'Sent on a refusal' },
};

const OUTCOMES: Record<ReceiptResult['outcome'], string> = { success: 'Done', pending: 'Pending', refused: 'Refused' };

export function receiptsSection(receipts: ReceiptResult[] | undefined): Section {
  const isSound = ({ status }: ReceiptResult): number => Number(RECEIPT_STATUS[status].tone === 'good');
  return section(
    'Receipts',
    receipts?.length
      ? paragraph(
          'When an action returns a reference, the customer must get it in the same turn, from code. A model may forget.',
        )
      : unmeasured(receipts ? 'No journey takes an action that has a receipt.' : 'The contract lists no receipts.'),
    table(
      ['Journey', 'Action', 'Outcome', 'What code told the customer', 'Result'],
      (receipts ?? []).toSorted((a, b) => isSound(a) - isSound(b)),
      ({ journey, when, tool, outcome, texts, status }) => [
        when ? `${journey}, if ${when}` : journey,
        code(tool),
        OUTCOMES[outcome],
        texts.map((text) => `“${text}”`).join('\n') || 'Nothing',
        RECEIPT_STATUS[status],
      ],
    ),
  );
}
