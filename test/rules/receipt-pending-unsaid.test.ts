import { alsoWith, SOUND, twins } from './receipts.js';

twins({
  'a queued claim': {
    ...alsoWith({ status: 'queued' }),
    broken: SOUND,
    finds: 'warning receipt-pending-unsaid',
    sound: `${SOUND} else send('Not filed yet: the claims system has not answered.');`,
  },
});
