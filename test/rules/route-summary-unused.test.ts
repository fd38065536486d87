import { ablScans, COMPLETES, entry, handoffs } from '../support/abl.js';

const at = (line, severity = 'advice') => `${severity} route-summary-unused desk:${line}`;
const auto = (more = '') => ({
  Desk: handoffs(entry('Tyres', 'HISTORY: auto', 'SUMMARY: "Tyres"')) + more,
  Tyres: COMPLETES,
});
const flow = (reasons) => `FLOW:\n  fit:\n    REASONING: ${reasons}\n    THEN: COMPLETE`;
const PIPELINE = 'EXECUTION:\n  pipeline:\n    enabled: true\n';

ablScans('route-summary-unused', {
  'a target with a model': [auto()],
  'a scripted target': [{ ...auto(), Tyres: flow(false) }, at(5)],
  'a flow that reasons': [{ ...auto(), Tyres: flow(true) }],
  'a pipeline': [auto(PIPELINE), at(5)],
  'one that cannot short-circuit': [auto(`${PIPELINE}    shortCircuit:\n      enabled: false`)],
});
