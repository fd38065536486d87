export { findBlanketPromise, isBlanketPromise } from './blanket.js';
export { mentionOf, type Mention } from './mention.js';
export { claimsPassedOn } from './passed-on.js';
