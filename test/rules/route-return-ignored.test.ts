import { ablScans, COMPLETES, entry, handoffs } from '../support/abl.js';

const resumes = (...keys: string[]) => ({
  Desk: handoffs(entry('Tyres', 'ON_RETURN:\n  action: resume_intent', ...keys)),
  Tyres: COMPLETES,
});

ablScans('route-return-ignored', {
  'a permanent route': [resumes(), 'error route-return-ignored desk:5'],
  'a route that returns': [resumes('EXPECT_RETURN: true')],
});
