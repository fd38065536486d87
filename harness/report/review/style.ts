/** The policy allows no style on an element, so each depth has a class. */
export const DEEPEST_HANG = 20;
const HANGS = Array.from({ length: DEEPEST_HANG }, (_, at) => `.hang-${at + 1} { --hang: ${at + 1}ch; }`).join(' ');

const COLOURS = `
:root { --page: #f6f7f9; --card: #fff; --sunk: #f1f3f6; --ink: #1a202b; --soft: #535d6d; --line: #d9dee6; --wire: #808a9a;
  --accent: #2856b6; --good: #14683a; --good-tint: #e5f5eb; --warn: #7d4e00; --warn-tint: #fdf2d6; --bad: #b0211c; --bad-tint: #fdebea; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #0f1217; --card: #181c24; --sunk: #222732; --ink: #e6e9ef; --soft: #a4adbb; --line: #323947; --wire: #788294;
    --accent: #8fb2ff; --good: #6fd79b; --good-tint: #14301f; --warn: #f0c260; --warn-tint: #372b0e; --bad: #ff9a92; --bad-tint: #401b1a; }
}
.good { --tone: var(--good); --tint: var(--good-tint); }
.warn { --tone: var(--warn); --tint: var(--warn-tint); }
.bad { --tone: var(--bad); --tint: var(--bad-tint); }
.none { --tone: var(--soft); --tint: var(--sunk); }`;

const TEXT = `
* { box-sizing: border-box; min-width: 0; }
body { margin: 0; background: var(--page); color: var(--ink); overflow-wrap: break-word;
  font: 1rem/1.5 system-ui, -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif; }
main { max-width: 70rem; margin: 0 auto; padding: 1.25rem 1.5rem 4rem; }
h1 { margin: 0 0 .6rem; font-size: 1.1rem; font-weight: 600; color: var(--soft); }
h2, h3, h4, h5, h6 { margin: 0 0 .5rem; line-height: 1.3; break-after: avoid; }
h2 { font-size: 1.45rem; }
h3 { font-size: 1.1rem; }
h4, h5, h6 { font-size: 1rem; }
section { margin-top: 1.5rem; }
.part > section { margin-top: 3rem; }
p, .list, blockquote { margin: .6rem 0; max-width: 52rem; }
p, .list li, blockquote, th, td div { white-space: pre-line; }
.list { padding-left: 1.4rem; }
.list li { margin: .4rem 0; }
.list li > code { color: var(--soft); }
.note { color: var(--soft); font-size: .9rem; }
code, samp { font: .85em/1.5 ui-monospace, Menlo, Consolas, "Liberation Mono", monospace; unicode-bidi: isolate; }
code { display: inline-block; max-width: 100%; }
samp { display: block; padding-left: var(--hang, 0); text-indent: calc(-1 * var(--hang, 0px)); }
pre { margin: .75rem 0; padding: .75rem 1rem; border-radius: .4rem; background: var(--sunk); font: inherit; font-size: .93rem;
  line-height: 1.35; white-space: pre-wrap; }
blockquote { padding: .15rem 1rem; border-inline-start: 3px solid var(--accent); font: 1.05rem/1.45 Georgia, "Liberation Serif", serif; }
nav { display: flex; flex-wrap: wrap; gap: .4rem 1.25rem; margin-top: 1.25rem; font-size: .9rem; }
a { color: var(--accent); text-underline-offset: .2em; }
.mark { display: inline-grid; flex: none; place-items: center; width: 1.25em; height: 1.25em; border-radius: 50%;
  background: var(--tone); color: var(--card); font-weight: 700; line-height: 1; print-color-adjust: exact; }
.status { display: inline-flex; flex: none; align-items: baseline; gap: .4em; padding: .15em .65em .15em .3em; border-radius: 1em; margin-right: .2em;
  background: var(--tint); color: var(--tone); font-size: .82rem; font-weight: 600; white-space: nowrap; }
.status .mark { align-self: center; font-size: .9em; }
.share { display: inline-flex; flex-wrap: wrap; align-items: center; gap: 0 .6em; font-variant-numeric: tabular-nums; }
.bar { width: 4rem; height: .5rem; border-radius: .25rem; background: var(--line); fill: var(--accent); print-color-adjust: exact; }`;

const PANELS = `
.verdict, article, figure, table { background: var(--card); border: 1px solid var(--line); border-radius: .6rem; }
.verdict { padding: 0 1.5rem .3rem; overflow: hidden; }
.verdict > h2 { display: flex; align-items: center; gap: .5em; margin: 0 -1.5rem .7rem; padding: .7rem 1.5rem;
  background: var(--tint); color: var(--tone); font-size: 1.5rem; }
.verdict p, .verdict .list { max-width: none; }
.verdict li { margin: .6rem 0; }
.verdict > h2 .mark { font-size: .9em; }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr)); gap: .75rem; margin: 1.25rem 0 .5rem; }
.figures > div { padding: .75rem 1rem; border: 1px solid var(--line); border-radius: .5rem; background: var(--card); }
.figures .status { max-width: 100%; white-space: normal; }
dt, dd { margin: 0; color: var(--soft); font-size: .87rem; }
dd.value { color: var(--ink); font-size: 1.6rem; font-weight: 650; }
dd.absent { padding: .4rem 0; color: var(--soft); font-size: 1.05rem; font-weight: 500; }
.cards { display: grid; gap: 1rem; margin: 1rem 0; }
.beside { grid-template-columns: repeat(auto-fit, minmax(min(28rem, 100%), 1fr)); }
article { padding: 1rem 1.25rem .5rem; }
article > header { display: flex; align-items: flex-start; justify-content: space-between; gap: 0 1rem; }
article > header > :first-child { margin: 0; font-size: 1.05rem; }
table { width: 100%; margin: 1rem 0; border-spacing: 0; font-size: .93rem; }
th, td { padding: .55rem .9rem; text-align: left; vertical-align: top; }
th, .stages, .box small, td::before { color: var(--soft); font-size: .8rem; font-weight: 600; }
td { border-top: 1px solid var(--line); overflow-wrap: anywhere; min-width: 5rem; }
td code:not(:has(wbr)) { overflow-wrap: break-word; }`;

const SIGNING = `
.signing > section { margin-top: 1.25rem; }
.signing > section > h2 { margin: 0; font-size: 1.25rem; }
.columns { display: flex; flex-wrap: wrap; gap: 0 1.5rem; }
.columns > section { flex: 5 1 20rem; margin-top: .5rem; }
.columns > section:first-child { flex: 5 1 25rem; }
.columns > section > h3 { margin: 0; color: var(--soft); font-size: .9rem; }
.columns .cards, .columns table { margin: .5rem 0; }
.columns th, .columns td { padding-block: .4rem; }
.columns th:first-child { width: 42%; }
.columns blockquote .status { font-family: system-ui, "Liberation Sans", sans-serif; }`;

const PICTURE = `
figure { --gap: 2.75rem; margin: 1rem 0; overflow: hidden; }
.stages, .chain ol { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: var(--gap); margin: 0; padding: 0; list-style: none; }
.stages { padding: .6rem 1.25rem; }
.chain { padding: .8rem 1.25rem .6rem; border-top: 1px solid var(--line); }
.chain.bad, .chain.warn { background: var(--tint); }
.chain.bad .status, .chain.warn .status { background: var(--card); }
.chain > p { margin: .45rem 0 0; max-width: none; color: var(--soft); font-size: .87rem; }
.chain.bad > p, .chain.warn > p { color: var(--ink); }
.chain li { position: relative; display: grid; }
.box { display: grid; align-content: center; padding: .4rem .7rem; border: 1px solid var(--line); border-radius: .4rem;
  background: var(--sunk); font-size: .93rem; }
.bad .box, .warn .box { background: var(--card); }
.box small { position: absolute; clip-path: inset(50%); }
.unreached .box { border: 1px dashed var(--wire); background: none; color: var(--soft); }
.arrow { position: absolute; top: 50%; right: 100%; width: var(--gap); height: 0; border-top: 2px solid var(--wire); }
.arrow::after { content: ""; position: absolute; top: -6px; right: 0; border: 5px solid transparent; border-right: 0; border-left: 7px solid var(--wire); }
.unreached .arrow { border-top-style: dotted; }
.unreached .arrow::after { display: none; }
.marked .arrow { border-color: var(--tone); }
.arrow .mark { position: absolute; top: -1px; left: 50%; z-index: 1; transform: translate(-50%, -50%); font-size: 1.1rem; }
.graph { padding: .75rem; text-align: center; break-inside: avoid; }
.graph svg { max-width: 100%; fill: var(--accent); }
.graph .wire { fill: none; stroke: var(--accent); stroke-width: 1.5; }
.graph .dashed { stroke-dasharray: 5 4; }
.graph rect { fill: var(--sunk); stroke: var(--wire); }
.graph text { fill: var(--ink); font: 13px ui-monospace, Menlo, Consolas, "Liberation Mono", monospace;
  text-anchor: middle; dominant-baseline: central; }`;

const NARROW = `
@media screen and (max-width: 44rem) {
  main { padding: 1rem .75rem 3rem; }
  .verdict { padding: 0 1rem .5rem; }
  .verdict > h2 { margin-inline: -1rem; padding: .6rem 1rem; font-size: 1.2rem; }
  article, .chain { padding-inline: .9rem; }
  article > header { flex-direction: column-reverse; gap: .4rem; }
  pre { padding: .6rem; font-size: .87rem; }
  figure { --gap: 1.4rem; }
  .stages, thead { display: none; }
  .stages + .chain, tr:first-child { border-top: 0; }
  .chain ol { grid-auto-flow: row; }
  .box, td { display: grid; grid-template-columns: 7.25rem 1fr; align-items: baseline; gap: .5rem; }
  .box small { position: static; clip-path: none; }
  .arrow { top: calc(var(--gap) / -2); right: calc(50% - var(--gap) / 2); transform: rotate(90deg); }
  .arrow .mark { transform: translate(-50%, -50%) rotate(-90deg); font-size: 1rem; }
  table, tbody, tr { display: block; }
  tr { padding: .5rem 0; border-top: 1px solid var(--line); }
  td { padding: .15rem .75rem; border: 0; }
  td::before { content: attr(data-label); white-space: pre-line; }
  td:first-child { display: block; font-weight: 600; }
  td:first-child::before, .columns td::before, .beside td::before { content: none; }
  .columns td, .beside td { display: block; width: auto; padding-block: .1rem; }
}
@media print {
  :root { --page: #fff; font-size: 12px; }
  main { max-width: none; padding: 0; }
  nav { display: none; }
  .cards:not(.beside) { display: block; }
  .cards:not(.beside) > article { margin: 1rem 0; }
  article, tr, .chain, .figures { break-inside: avoid; }
}`;

export const STYLE = `${[HANGS, COLOURS, TEXT, PANELS, SIGNING, PICTURE, NARROW].join('')}\n`;
