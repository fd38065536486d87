// What the name of a handler's parameter, or of a member of one, says that it holds.
import { phraseOf } from '../text/words.js';

const ARGUMENTS =
  /^(_|(raw |tool |function |fn |call |parsed |valid\w* )?(args?|arguments|params|parameters|inputs?|payload|body|dto)( json| str\w*)?)$/;
const ENVELOPE = /^(data|message|function|function call|call|tool call|tool|event|query|context)$/;
const TOOL_NAME = /^((tool|function|fn|func|action)( name)?|name)$|\b(tool|function|fn|func|call|block|use|tc) name$/;
const NOT_GIVEN =
  /\b(s?ids?|uuid|jid|key|token|secret|url|uri|base|path|env|model|prompt|locale|language|lang|channel|tenant|provider|type|role|status|source|mode|slug|timestamp|at|room|identity|signature|success|error|data|metadata|function|tool|calls?|list)$/;
const SAID =
  /\b(reason|summary|message|text|issue|problem|question|description|details?|notes?|name|e?mail|phone|topic|subject|motivo|resum[eo]n?|nombre|nome|mensa[jg]em?|raison|grund)$/;

export const holdsArguments = (name: string): boolean => name === '_' || ARGUMENTS.test(phraseOf(name));

/** Whether it is a layer of a platform's message, under which the arguments may lie. */
export const isEnvelope = (name: string): boolean => ENVELOPE.test(phraseOf(name));

export const holdsARequest = (name: string): boolean => /^_?(req|request)$/.test(name);

/** Whether it is the object through which a route answers. */
export const takesTheResponse = (name: string): boolean => /^_?(res|resp|response|reply|c)$/.test(name);

/** Whether a name, or a path such as `call.function.name`, is that of the tool that the model called. */
export const namesTheTool = (name: string): boolean => TOOL_NAME.test(phraseOf(name));

/** Whether a model or a customer would give it. Unless it `isText`, it may be a client, so its name must say so. */
export function isGivenByModel(name: string, isText: boolean): boolean {
  return isText
    ? !NOT_GIVEN.test(phraseOf(name)) && !holdsArguments(name.replace('input', ''))
    : SAID.test(phraseOf(name));
}
