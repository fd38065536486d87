// What the labels that people type in a call-review sheet mean.
import { tokensOf } from '../match/shows.js';

const ID_HEADER =
  /^(hand ?(off|over)|transfer|package|call|ticket|case|conversation|session)?( ?(id|ref|reference|number|no))?$/;
const SURE_ID_HEADER = /^hand ?(off|over) ?id$/;
const QUESTION_HEADER = /question|\bask(ed|s)?\b|frage|pregunta|pergunta/;
const ABOUT_QUESTION = /\b(by|at|on|who|when|time|date|count|times|type|category|number|notes?)$/;
const SURE_QUESTION_HEADER = /^(the |desk |desk s )?questions?( asked)?( \d+)?$/;
const TOTAL = /^((grand|sub) ?)?totals?$/;

const label = (cell: string): string => tokensOf(cell).join(' ');

export const isIdHeader = (cell: string): boolean => label(cell) !== '' && ID_HEADER.test(label(cell));

export const isQuestionHeader = (cell: string): boolean =>
  !cell.endsWith('?') && QUESTION_HEADER.test(label(cell)) && !ABOUT_QUESTION.test(label(cell));

export const isNumberedQuestionHeader = (cell: string): boolean => /^(question|q) \d+$/.test(label(cell));

/** These choose among several columns that fit. */
export const isSureIdHeader = (cell: string): boolean => SURE_ID_HEADER.test(label(cell));
export const isSureQuestionHeader = (cell: string): boolean => SURE_QUESTION_HEADER.test(label(cell));

export const isTotalLabel = (cell: string): boolean => TOTAL.test(label(cell));
