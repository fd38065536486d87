// Measures exploration on the example bank agent: `npm run bench:explore`.
import { CLI, measure, REPO } from './meter.js';

const REPEATS = 5;
const LONG = 5000;

/** The median wall time of a whole `deskcheck check` process, and the paths that it explored. */
function timed(...args: string[]) {
  const samples = Array.from({ length: REPEATS }, () => {
    const { seconds, stdout, status } = measure(REPO, [CLI, 'check', 'card-dispute', '--json', ...args]);
    if (status !== 0) throw new Error(`The check did not pass:\n${stdout}`);
    return { seconds, paths: JSON.parse(stdout).contracts[0].exploration?.paths ?? 0 };
  });
  return samples.sort((a, b) => a.seconds - b.seconds)[REPEATS >> 1];
}

const [off, usual, long] = [timed('--runs', '0'), timed(), timed('--runs', String(LONG))];
for (const [name, { seconds, paths }] of Object.entries({
  'not explored': off,
  'default check': usual,
  'long search': long,
})) {
  console.log(`${name.padEnd(14)} ${seconds.toFixed(2)} s   ${paths} paths`);
}
const rate = (seconds: number) => Math.round(long.paths / seconds);
console.log(
  `${rate(long.seconds - off.seconds)} paths a second while exploring, ${rate(long.seconds)} over the whole process`,
);
