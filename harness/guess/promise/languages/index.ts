import type { Language } from '../language.js';
import { english } from './english.js';
import { french } from './french.js';
import { german } from './german.js';
import { portuguese } from './portuguese.js';
import { spanish } from './spanish.js';

/** Each is tried on every sentence, and judges only its own matches, so the language need not be detected. */
export const languages: Language[] = [english, spanish, german, french, portuguese];
