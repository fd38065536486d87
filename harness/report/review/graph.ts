import { unique } from '../../json/lists.js';
import { visible, type Arrow } from './document.js';

const ROW = 52;
const BOX = 34;
const LANE = 14;
const BEND = 7;
const MARGIN = 28;
/** How far from the middle of a box's side an arrow leaves or arrives. */
const PORT = 8;
const LETTER = 8;
const LONGEST_LABEL = 40;

export interface Drawing {
  width: number;
  height: number;
  boxes: { name: string; label: string; x: number; y: number; width: number; height: number }[];
  /** SVG path data. */
  wires: { line: string; head: string; isDelegate: boolean }[];
}

/** An arrow between two rows. */
interface Span {
  from: number;
  to: number;
  isDelegate: boolean;
}

/** Each agent comes after one that leads to it. The first is one that none leads to, or else the one with most ways out. */
function inOrder(arrows: Arrow[]): string[] {
  const targetsOf = (name: string): string[] => arrows.filter(({ from }) => from === name).map(({ to }) => to);
  const isTarget = (name: string): number => Number(arrows.some(({ to }) => to === name));
  const starts = unique(arrows.map(({ from }) => from)).sort(
    (a, b) => isTarget(a) - isTarget(b) || targetsOf(b).length - targetsOf(a).length,
  );
  return unique(
    starts.flatMap((start) => {
      const reached = new Set([start]);
      for (const name of reached) for (const target of targetsOf(name)) reached.add(target);
      return [...reached];
    }),
  );
}

/** Arrows of one kind that share their upper end share a lane. Short ones run nearest to the boxes. */
function lanesOf(spans: Span[]): Span[][] {
  const topOf = ({ from, to }: Span): number => Math.min(from, to);
  const keyOf = (span: Span): string => `${topOf(span)} ${span.isDelegate}`;
  const bundles = unique(spans.map(keyOf)).map((key) => {
    const own = spans.filter((span) => keyOf(span) === key);
    return { own, top: topOf(own[0]!), bottom: Math.max(...own.flatMap(({ from, to }) => [from, to])) };
  });
  const lanes: (typeof bundles)[] = [];
  for (const bundle of bundles.sort((a, b) => a.bottom - a.top - (b.bottom - b.top))) {
    const free = lanes.find((lane) => lane.every(({ top, bottom }) => bottom < bundle.top || top > bundle.bottom));
    if (free) free.push(bundle);
    else lanes.push([bundle]);
  }
  return lanes.map((lane) => lane.flatMap(({ own }) => own));
}

/** `side` is 1 on the right, where arrows run down, and -1 on the left, where they run up. */
function wiresOf(lanes: Span[][], edge: number, side: number): Drawing['wires'] {
  return lanes.flatMap((lane, at) =>
    lane.map(({ from, to, isDelegate }) => {
      const x = edge + side * (MARGIN + at * LANE);
      const [start, end] = [(from + 0.5) * ROW + side * PORT, (to + 0.5) * ROW - side * PORT];
      const [turn, inner] = [Math.sign(end - start) * BEND, x - side * BEND];
      return {
        line: `M${edge} ${start}H${inner}Q${x} ${start} ${x} ${start + turn}V${end - turn}Q${x} ${end} ${inner} ${end}H${edge + side * 8}`,
        head: `M${edge} ${end}l${side * 9} -4.5v9z`,
        isDelegate,
      };
    }),
  );
}

function labelOf(name: string): string {
  const letters = [...visible(name).replace(/\s+/g, ' ')];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join('')}…` : letters.join('');
}

/** Chinese, Japanese, Korean and emoji take two columns. */
function columnsOf(label: string): number {
  return [...label].reduce((sum, letter) => sum + (letter >= '\u2e80' ? 2 : 1), 0);
}

/** Agents stand in one column and arrows run beside it, so that no arrow crosses a name, whatever the cycles. */
export function drawGraph(arrows: Arrow[]): Drawing {
  const agents = inOrder(arrows);
  const spans = arrows.map((arrow) => ({ ...arrow, from: agents.indexOf(arrow.from), to: agents.indexOf(arrow.to) }));
  const down = lanesOf(spans.filter(({ from, to }) => to >= from));
  const up = lanesOf(spans.filter(({ from, to }) => to < from));
  const width = Math.max(...agents.map((name) => columnsOf(labelOf(name)))) * LETTER + MARGIN;
  const x = MARGIN + up.length * LANE;
  return {
    width: x + width + MARGIN + down.length * LANE,
    height: agents.length * ROW,
    boxes: agents.map((name, row) => ({
      name,
      label: labelOf(name),
      x,
      y: row * ROW + (ROW - BOX) / 2,
      width,
      height: BOX,
    })),
    wires: [...wiresOf(down, x + width, 1), ...wiresOf(up, x, -1)],
  };
}
