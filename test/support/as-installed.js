// Vitest's settings in a test's project. deskcheck is only linked there, so Vite would take dist/ for the project's own
// source and transform it all, which it never does to an installed package.
import { fileURLToPath } from 'node:url';

const DIST = fileURLToPath(new URL('../../dist/', import.meta.url)).replaceAll('\\', '/');

export default { test: { server: { deps: { external: [new RegExp(DIST.replace(/[^\w/]/g, '\\$&'))] } } } };
