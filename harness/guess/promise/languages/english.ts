import { form } from '../form.js';
import { english as ideas } from '../ideas/english.js';
import type { Context, Language, Mentions } from '../language.js';

const role = form`agent | agents | specialist | specialists | colleague | colleagues | adviser | advisor | team | teammate
  | desk | department | representative | rep | operator | supervisor | manager | human | person | staff | expert
  | engineer | technician | consultant | associate | nurse | doctor | pharmacist | banker | handler | officer | support
  | billing | receptionist | coordinator | assistant`;
const desk = form`they | he | she | # | (${role} | whoever .) ((who | that | you | i | at | in | on | from | taking | picking) ~5)?`;
const whom = form`them | him | her | anyone | (the | my | our) .? ${role}`;
const you = form`you | u`;
const customer = form`they | he | she | caller | callers | customer | customers | user | users | client | member | patient | guest`;
const adverb = form`already | now | also | then | just | all | both | definitely | certainly | really | automatically
  | instantly | immediately | even | ever | actually | still`;
const will = form`(will | should | would | can | do | does | s | is | are | going to | be able to | able to | ${adverb}){0,4}`;
const wont = form`${adverb}? ((will | would | should | do | does | are | is) ${adverb}? (not | never | no longer) | never | no longer)
  ${adverb}? (going to)?`;
const obliged = form`need to | have to | be (asked | made | required | expected | forced) to`;

const said = form`(that | which)? ((${you} | we | they | i) (have | had | just | already){0,2}
  (told | said | shared | given | gave | provided | mentioned | discussed | covered | explained | entered | typed | written | wrote | sent | described
   | talked about | been through | went through | gone over | went over | collected | gathered | noted | answered)
  (me | us | (with | to) (me | us))? | (already)? (said | discussed | shared | provided | collected))`;
const sofar = form`so far | already | today | here | earlier | before | (from | in | of | on | during) (this | our | the | your | today s)
  (call | chat | conversation) | (of | about | on | for) (your | the | this) (case | issue | problem | situation | request)`;
const talk = form`conversation | chat | transcript | context | story | history | backstory | background | exchange
  | (chat | conversation | call | case) (history | transcript | log | context | notes | record)`;
const details = form`details | information | info | (?<! the) answers | notes | facts`;
const matter = form`issue | problem | situation | case | request | query | concern | questions | question | ${details} | ${talk}`;
/** Might be about anything, so it needs the desk beside it. */
const all = form`(everything | it all | all of (it | this | that) | all (this | that) | the lot | every detail
  | (all of? (the | your | this | these | their | that)? | (the | your) (full | complete)) (relevant | necessary | case)? ${details}) (${sofar}){0,2}`;
const toCustomer = form`~2 (to (you | your (email | e mail | inbox | phone | address | new)) | (by | via | in an) (email | e mail | text | sms | post))`;

const repeat = form`repeat | repeating | re explain* | reexplain* | retell* | re tell* | restat* | re stat* | rehash* | recap | recapping
  | (go | going) back (over | through) | go (over | through) (?= (all of? this | it all | everything) with ${whom})`;

const send = form`pass | passed | passing | forward | forwarded | forwarding | hand | handed | handing | relay | relayed | relaying
  | send | sent | sending | share | shared | sharing | transfer | transferred | transferring | give | given | gave | giving`;
const speaker = form`(i | we | ill | im) (will | have | am | are | can (?! ~15 if) | going to | be | ${adverb}){0,3} | let me | me to
  | (?<= (i | we) ~12) and ${adverb}? | ^ (?= *ing)`;
const particle = form`on | along | over | across`;
const toDesk = form`${particle}? (to | with) (them | him | her | # | (the | a | an | our | my | your)? ~2 ${role})`;
const been = form`(has | have | s | is | are | was | were | will | be | been | being | gets | get | ${adverb}){0,4}`;
const arrives = form`${been} (passed | forwarded | handed | relayed | (sent | shared | transferred | given | gone | goes | go) (?= ${toDesk})
  | (sent | carried | transferred | carries | carry | goes | go | comes) (over | across | along) | fully? (with | visible to | available to) (?= ${whom})
  | (goes | go | travels | travel | comes | come | moves | transferred) with (you | the | your | this) | (follow | follows) you | in front of ${whom} | on (their | his | her) screen
  | (included | captured)? in (the | my) (handoff | handover | transfer) (notes | summary)?)`;
const holds = form`have got | has got | got | have | has | see | sees | get | gets | receive | receives | know | knows | read | reads
  | (have | has | s) ${adverb}? (received | read | seen | been (given | sent | told | passed) | access to)`;
/** After "have your card" or "get your issue", makes it a job done and not a detail held. */
const done = form`(?! passed | shared | saved | noted | recorded | confirmed | verified | and | need | tried) *ed (?<! (you | i | we | which | what) ~2) | sent | back`;

/** Opens an object that is information, and not the caller, the call or goods. */
const information = form`(?! (the | your | this) (call | chat | conversation | money | funds | payment | balance | refund | parcel | package | order to))
  (your | the | this | that | these | those | it | what | which | everything | all | our | my | a .? (summary | note | transcript))`;

const passedOn = [
  form`${speaker} (left | leave | leaving | written) ${whom}? a .? (note | summary) (for ${whom} | (?<= ${whom} ~3))`,
  form`${speaker} ${send} ${particle}? (?= ${whom}? ${information})
      (${whom} (your | the | a | this | what) | ~8 (, ~5){0,4} ${toDesk})`,
  form`${speaker} (pass* | forward* | relay* | hand*) (${particle} (your | the | this | that | what | everything) | (?! ${you} | (the | your | this) call) . ~5 ${particle}) (?! ${toCustomer} | discount | saving*)`,
  form`(${details} | ${talk} | summary | everything | name | number | address | case | request) ${arrives} (?! ${toCustomer})`,
  form`${desk} ${will} ${holds} (?! ~6 from you | . . ~1 ${done}) (your (?! call | back | money | parcel) | (the | a | our | my | these | those | this) .? (${details} | ${talk} | summary) | everything (?! you need) | what ${said} | which)`,
  form`${desk} ${been} (briefed | filled in | up to speed) | ${speaker} (brief | briefed | briefing | let ${whom} know (what | about | why) | ${send} your .? ${matter} ${particle}) | ^ (passed | sent | shared | forwarded) ${toDesk} :`,
  form`${you} (${wont} ${obliged} | need not) (${repeat} | (give | provide | explain) ~5 again)`,
];

const context: Context = {
  contrast: form`but | however | although | though | that said`,
  joiner: form`and | so | because | since | then | which means`,
  denial: form`(not | never | no longer | unable to | avoid | refrain from | without | stop | wrong to | no | nor | under no circumstances)
      (, ~5 ,)? (ever | able to | be | to | always | really | actually | honestly | fully | yet | quite | you | should | must | allowed | falsely | explicitly | want | going | make | any | a | the){0,4}
      (promis* | guarantee* | say | saying | tell | telling | claim | claiming | assum* | imply | implying | suggest* | state | stating | assur* | reassur*
       | sure | certain | mean | think | true | case that | confirm | expect | pretend | (use | using) ~2 (phrase* | word*) | know (if | whether))
    | (misleading | wrong | false | untrue | dishonest | a lie | a mistake) to (say | tell | claim | promise) | (love | like) to (say | tell | promise) | (instead of | rather than) (saying | telling | promising | claiming)
    | (goal | aim | idea | objective) is | (${you} | ${customer}) (said | asks | ask | thinks | assume*) | i (doubt | wish) | (forbidden | banned | prohibited | bad | wrong | incorrect | avoid | never | do not) (phrase* | example* | wording | response*)? :
    | (avoid | forbidden | banned) ~2 (phrase* | statement* | claims | promises) | only (say | tell | promise) | ${you} were (told | promised)`,
  doubt: form`(not | never) (?! worry | forget) | no (?! problem | worries) | none | nobody | nothing | neither | if (?! (i | we) (transfer | connect | put) ${you}) | whether | unless | until | hope | hopefully | maybe | perhaps | probably | possibly
    | ideally | almost | nearly | most | some of | part of | unlikely | failed | unable | tried | try | trying | ^ (make sure | ensure | check | verify | confirm)
    | (once | when | after | before) (the | my | our | a | your)? .? $`,
  purpose: form`so | that way | to (save | spare)`,
  tag: form`, (ok | okay | alright | all right | is that | does that | would (you | that) | shall (i | we) | sound* good)`,
  reservation: form`(?<! not | never | nobody | no one) (may | might | could | will | still | just | only | would | to) (still | just | only | also | first | probably | want to | have to | need to | be){0,3}
      (?<! (not | never | nobody | no one) ~4) ((?<! (^ | so | and) just) ask (?! them | him | her | the | my | if) | asked | verify | confirm | double check | need (your | the | a | one | some))
    | (can not | not) be? (sure | certain | guarantee* | promise) | , (i (think | hope) | hopefully) $ | still (need | needs | missing) | (just | only) (need | needs) (your | to (confirm | verify))`,
};

const ask = form`(ask | asks | asking) ${you}? again? (for | about | to (confirm | repeat | give | provide | verify | explain | describe | say | tell them))?
  | verify | (?<= to) confirm | (confirm | check | double check) (?= ~12 (with you | again)) | want | (need | needs) (to (know | hear | take | get | collect) | ${you} to (confirm | repeat | give | provide))? | (want | wants) to know`;
const may = form`(will | may | might | could | would | do | does | is | are | s | going to | likely to? | probably | be | (need | needs | have | has | want | wants) to | only | first | ${adverb}){0,5}`;
const subject = form`${desk} | ^ (?= will | may | might | still) | (?<= but | and | so | though) (?! ask | confirm | check | verify)`;
const give = form`repeat | give ${whom}? | provide | confirm | tell ${whom} | explain | say | state | describe | go over | read out | spell`;
const verb = form`is | are | was | were | has | have | had | will | may | might | can | could | should | would | s | stays | remains | does | did | went | goes`;

const mentions: Mentions = {
  verb: form`${verb} | (they | he | she) ~2 (have | has | know | knows | need | needs | ask)`,
  conjunction: form`(and | or | nor | plus | as well as) also? (for | about)?`,
  determiner: form`your | the | a | an | both | just | only | which | what`,
  listWord: form`(?<= (what | which | who | when | where | why | how | whether) ~3) (?! and | but | or | so | they | not) (${verb} | you | we | i | it)
    | (?! ${verb} | but | so | because | since | though | although | however | not | no | never | except | apart | other than | without | they | he | she | i | we | you
       | if | unless | ask* | need | needs | still | already | please | before | after | once | using | instead | rather | than | to | about | with | from | now | as (?! well) (?<! well as)) .`,
  frames: (object, rest) => ({
    toAsk: [
      form`(${subject} ${may} | (?<! i | we | ${you} | not) (will | may | might) (?= ~4 ask) ${may}) ${ask} (the following)? ${object} (?! from me)`,
      form`${you} ${may} ((need | have) to ${give} | asked (for | about | to ${give})?) ${object}`,
      form`(expect to be asked (for | about)? | (all | the only thing) ${desk} ${may} (need | needs | ask for) (from you)? is | not ${ask} anything (else)? (but | except for? | other than)) ${object}`,
      form`^ (apart from | except for | other than) ${object} ${rest} ,? ${desk} ${will} ${holds} ${all}`,
      form`(be (ready | prepared) to ${give} ${object}) | (^ | please | so) (have | keep) ${object} ${rest} (ready | handy | to hand | at hand)`,
      form`${subject} ${may} (not yet? (have | know | see | got | received | been (given | told) | receive | get) | (have | has) not yet? (got | received | been (given | told))
        | have yet to (get | receive) | (have | has) no record of | can not see | lack | lacks | missing) ${object}`,
      form`(i | we) (could | did | have | was | were | can) not (able to)? (${send} | include | included) ${particle}? ${object}`,
      form`(${holds} | ${send}) (?! ~2 (nothing | no)) ~12 ,? (except for? | apart from | other than | (but | though | just) not | (?<= everything) but) ${object} (?! ${verb})`,
      form`(still (to (ask | confirm) | needed | need | needs | missing | open) | missing | not (passed | sent | shared) on?) : ${object}`,
      form`@ ${rest} ((is | are) still? (needed | missing | required | outstanding) | (will | may) still? be (needed | asked | required) | still (needs | need) (confirming | to be)
        | (has | have | was | were | could | did) not (been | be)? (passed | sent | shared | forwarded | included | come through | go through))`,
    ],
    passed: [
      form`(${subject} | (?<! i | we | ${you}) (?= already has | has already)) ${will} (${holds}) (the following)? ${object} (?! ${rest} (wrong | ready | missing | from you) | ${done} | (?<! (which | what) @) (is | are | was | has))`,
      form`${speaker} ((pass* | forward* | relay* | hand*) ${particle}? ${whom}? ${object} | ${send} ${whom} ${object} | (told | tell) ${whom} ${object} | ${send} ${particle} ${object} | ${send} ${object} ${rest} (${toDesk} | ${particle}))`,
      form`(${subject} (will | do | does | should | would) (not | no longer)) (need to | have to | be)? ${ask} ${object} | no need for ${whom} to ${ask} ${object}`,
      form`(${you} (${wont} (${obliged}) | need not) | no need to) ${give} ${object} | ${you} will not be asked (for | about)? ${object}`,
      form`^ (passed | sent | shared | forwarded) ${particle}? (${toDesk})? : ${object}`,
      form`@ ${rest} (?= ${verb}) ${arrives} (?! ${toCustomer})`,
    ],
  }),
};

export const english: Language = { ideas, context, passedOn, mentions };
