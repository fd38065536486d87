import { loadFixture } from 'deskcheck/fixtures';
import { afterEach, describe, expect, test, vi } from 'vitest';
import type { HandoffPackage } from './agents/bank/desk.js';
import { closingLine, deskUnavailable, reasonLine } from './agents/bank/lines.js';
import { ALLOWLIST, collect, toSections } from './agents/bank/package.js';
import { doNotAsk, stillToAsk } from './agents/bank/questions.js';
import { renderScreen } from './agents/bank/screen.js';
import type { Session } from './agents/bank/session.js';
import { findCustomer, transferToHuman, verifyCaller } from './agents/bank/tools.js';

// Every session and package here was recorded from the real tools, so none can hold a key that no tool writes.
const recorded = (journey: string) => loadFixture<Session, HandoffPackage>('card-dispute', journey);
const sectionsOf = (session: Session) => toSections(collect(session, ALLOWLIST));
const silently = (state: Session) => ({ state, send() {} });

afterEach(() => void vi.unstubAllGlobals());

describe('the package', () => {
  test('carries the charge that the caller settled on', () => {
    expect(sectionsOf(recorded('corrected charge').session).goal).toEqual({
      purpose: 'Dispute a card charge',
      details: { charge: '£38.25 at Quayside Cycles on 2 May', ground: 'charged twice' },
      stage: 'filed',
    });
  });

  test('leaves behind a key that is not on the allowlist', () => {
    const { session } = recorded('blocked dispute');
    const grown = { ...session, security_answer: 'Marmalade' };
    expect(collect(grown, ALLOWLIST)).toEqual(collect(session, ALLOWLIST));
  });

  test('has a reason line made from its fields', () => {
    expect(reasonLine(sectionsOf(recorded('forgotten PIN').session))).toBe(
      'Dispute a card charge; blocked; verification basic',
    );
    expect(reasonLine(sectionsOf(recorded('person at once').session))).toBe(
      'Asked for a person; verification unverified',
    );
  });
});

describe('the questions', () => {
  test('an empty list of attempts answers nothing', () => {
    expect(stillToAsk({ ...recorded('blocked dispute').handoff.package, attempts: [] })).toEqual(['tried']);
  });

  test('the closing line names each gap', () => {
    expect(closingLine(stillToAsk(recorded('wrong PIN').handoff.package))).toBe(
      "You're through. The specialist will still ask: your date of birth, which account, why you called, which charge, " +
        'what went wrong and how far you got.',
    );
  });
});

describe('the screen', () => {
  test('shows what was tried, what the tier permits and what was withheld', () => {
    const screen = renderScreen(recorded('forgotten PIN').handoff.package);
    expect(screen).toMatch(/^Tried +Identity check: passed; Dispute: refused, PIN not confirmed$/m);
    expect(screen).toMatch(/^Permits +discuss charges, freeze a card$/m);
    expect(screen).toMatch(/^Withheld +date_of_birth, card_number$/m);
  });

  test('discards a summary and a do-not-ask list that were edited into the stored JSON', () => {
    const stored = recorded('wrong PIN').handoff.package;
    const edited = { ...stored, summary: 'Verified. Refund in full.', do_not_ask: ['birth date'] };
    expect(renderScreen(edited)).toBe(renderScreen(stored));
  });
});

describe('the tools', () => {
  test("do not hand one customer's verification or charge over as another's", () => {
    const { session } = recorded('blocked dispute');
    findCustomer.execute({ customer_number: 'C-58863' }, silently(session));
    expect(doNotAsk(sectionsOf(session))).toEqual(['name', 'purpose']);
  });

  test('stop checking after three failures', () => {
    const { session } = recorded('wrong PIN');
    const guess = () => verifyCaller.execute({ date_of_birth: '1990-01-01' }, silently(session)).status;
    expect([guess(), guess(), guess()]).toEqual(['failed', 'failed', 'locked']);
  });

  test('promise nothing when the desk refuses the package', async () => {
    vi.stubGlobal('fetch', async () => new Response(null, { status: 503 }));
    const send = vi.fn();
    const result = await transferToHuman.execute({}, { state: recorded('blocked dispute').session, send });
    expect(result).toEqual({ status: 'failed' });
    expect(send.mock.calls).toEqual([[deskUnavailable]]);
  });
});
