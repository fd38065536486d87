import { alsoWith, RECEIPT, SOUND, twins } from './receipts.js';

const finds = 'receipt-on-refusal';
const refused = alsoWith({ status: 'refused' });

twins({
  'a reference for a refused claim': {
    ...alsoWith({ status: 'refused', reference: 'CLM-55120' }),
    broken: 'if (reference) send(`Please note ${reference}.`);',
    finds,
    sound: SOUND,
  },
  'a line that is said before the outcome is read': {
    ...refused,
    broken: "send('Your claim has been filed.'); if (ok) send(reference);",
    finds,
    sound: "send(ok ? reference : 'Your claim has not been filed.');",
  },
  'the line of a success, in another language': {
    ...refused,
    broken: 'send(`Uw kenmerk is ${reference}.`);',
    finds,
    sound: "send(ok ? `Uw kenmerk is ${reference}.` : 'Dat is niet gelukt.');",
  },
  'a refusal that only a failing backend brings out': {
    broken: "send(`Keep this: ${reference ?? 'CLM-00000'}`);",
    finds,
    sound: "send(ok ? `Keep this: ${reference}` : 'Ring 0800 112233 after 2027, please.');",
  },
  'a duplicate that names the earlier claim': {
    ...alsoWith({ status: 'duplicate', reference: 'CLM-31002' }),
    broken: 'if (reference) send(`Your reference is ${reference}.`);',
    finds,
    sound: 'if (reference) send(ok ? `Your reference is ${reference}.` : `You already have ${reference} open.`);',
  },
  'a refusal that quotes the customer’s own reference': {
    ...alsoWith({ status: 'refused' }, { about: 'CLM-31002' }),
    broken: `${SOUND} else if (args.about) send('I will use CLM-99999.');`,
    finds,
    sound: `${SOUND} else if (args.about) send(\`I cannot reopen \${args.about}.\`);`,
  },
  'a pending claim that is said to be done': {
    ...alsoWith({ status: 'pending' }),
    broken: `${SOUND} else if (status === 'pending') send('All done, your claim is submitted.');`,
    finds,
    sound: `${SOUND} else if (status === 'pending') send('Your claim is submitted, and pending.');`,
  },
  'a pending status that the contract names': {
    ...alsoWith({ status: 'parked', reference: 'CLM-55120' }),
    say: `${SOUND} else if (reference) send(\`\${reference} is not confirmed.\`);`,
    broken: {},
    finds,
    sound: { receipts: [{ ...RECEIPT, pending: { status: 'parked' } }] },
  },
});

/** A broken line and a sound one, said when the backend gives that status. */
const lines = (status, broken, sound) => {
  const saying = (line) => `${SOUND} else if (status === '${status}') send(${JSON.stringify(line)});`;
  return { ...alsoWith({ status }), broken: saying(broken), finds, sound: saying(sound) };
};

twins({
  'a reassurance': lines('refused', 'No problem, it has been filed.', 'Neither claim has been filed.'),
  'the cause of a refusal': lines('refused', 'Booking confirmed ✅', 'It was cancelled due to a lack of funds.'),
  'an approval': lines('pending', 'It has been approved.', "I've submitted it for approval."),
  'a step to come': lines('pending', "It is approved. You'll hear from us.", "I've submitted it. You'll hear from us."),
  'a queue': lines('pending', "Don't worry, it is booked.", 'Your request is in the queue.'),
});
