import { audit } from '../../harness/commands/audit/index.js';
import { project } from '../support/project.js';

export const REFERENCE = 'CLM-48213';
export const FILED = { status: 'filed', reference: REFERENCE };
export const RECEIPT = { tool: 'file_claim', reference: 'reference', match: { status: 'filed' } };

export const customer = (text = 'Yes, file it.') => ({ kind: 'customer', text });
export const agent = (text = `Your reference is ${REFERENCE}.`, author?: string) => ({ kind: 'agent', text, author });
export const result = (value: unknown = FILED, tool = 'file_claim', args?: object) => ({
  kind: 'result',
  tool,
  args,
  result: value,
});

export const lines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** A project with a contract and no agent. A file that is no text or buffer is saved as JSON. */
export function logProject(files: Record<string, unknown>, contract: object = {}) {
  const whole = { agent: { framework: 'plain', module: '../absent.ts' }, receipts: [RECEIPT], ...contract };
  const saved = Object.entries(files).map(([name, content]) => [
    `logs/${name}`,
    typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  ]);
  const app = project({
    'specs/claims.contract.ts': `export default ${JSON.stringify(whole)}`,
    ...Object.fromEntries(saved),
  });
  return { ...app, audit: (paths = ['logs'], journey?: string) => audit({ cwd: app.dir, paths, journey }) };
}

export const audited = (files: Record<string, unknown>, contract?: object) => logProject(files, contract).audit();

/** Issued, delivered, same turn, by the tool, by the model. */
export const countsOf = (report) => Object.values(report.audit.receipts).join('/');
export const errorsOf = (report) => report.errors.map(({ message }) => message);
