import type { Language } from '../language.js';
import { english } from './english.js';

export const languages: Language[] = [english];
