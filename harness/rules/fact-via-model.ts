import { sentPlace } from './shared/effects.js';
import { about, questionsWhere } from './shared/questions.js';
import { recipient } from './shared/recipient.js';
import type { Rule } from './shared/rule.js';

export const factViaModel: Rule<'fact-via-model'> = {
  id: 'fact-via-model',
  severity: 'warning',
  description: 'The answer is lost whenever the model leaves it out.',
  needs: 'paths',
  check: (evidence) =>
    questionsWhere(evidence, (verdict) => verdict.viaModel).map((sighting) => ({
      ...about(sighting),
      place: sentPlace(evidence, sighting.path),
      harm: `"${sighting.question.ask}" rests on what the model writes in ${sighting.verdict.viaModel}. When it leaves that out, the ${recipient(evidence)} asks again.`,
      fix: `${sighting.verdict.viaModel === sighting.question.fact ? "Make the argument required in the tool's schema" : 'Save the answer with a tool, and collect it in code'}. Until then it supports no promise.`,
    })),
};
