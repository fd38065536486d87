import { defineContract } from 'deskcheck';
import claims from '../../specs/claims.contract.js';

export default defineContract({
  ...claims,
  agent: { framework: 'plain', module: '../../specs/agents/claims/tools.ts' },
  env: { RECEIPTS: 'model' },
  wording: {},
});
