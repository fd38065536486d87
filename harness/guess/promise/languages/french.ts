import { form } from '../form.js';
import type { Context, Language, Mentions, Promises } from '../language.js';

const role = form`conseill* | agent | agente | agents | collègue* | spécialiste* | équipe | service | technicien* | opérat* | responsable
  | superviseur | expert* | interlocut* | gestionnaire | personne | support`;
const desk = form`il | elle | ils | elles | # | qui | ${role} ((de | du | des | qui) ~4 | humain | technique | client | #)?`;
const adverb = form`déjà | aussi | bien | également | désormais | donc | alors`;
const ne = form`ne | n`;
const de = form`de | d`;
const the = form`votre | vos | ton | ta | tes | son | sa | ses | notre | nos | le | la | l | les | cette | ces | cet`;
const again = form`(à | de) nouveau | une (deuxième | seconde | nouvelle) fois | deux fois | encore (une fois)? | depuis le début | (à | de) zéro`;
const said = form`(que | qu | dont) (vous | nous | tu | on | m | me | avez | avons | as | a | déjà | venez de){1,5}
  (dit* | dire | expliqu* | racont* | donn* | communiqu* | fourni* | indiqu* | partag* | parlé | discuté | échangé | confié*)`;
const talk = form`conversation | échange | échanges | historique | contexte | histoire | discussion`;
const details = form`informations | information | infos | détails | éléments | réponses | données`;
const matter = form`problème | situation | demande | cas | dossier | ${talk} | ${details}`;
const sofar = form`(de | du | sur) (${the})? (${matter} | appel)`;
const wholeTalk = form`(tout ce ${said} | (tout | toute | tous) ${the} ${talk} | l (intégralité | ensemble) (de | du | des) (${the})? ${talk}
  | ${the} ${talk} (complet* | enti* | intégral*)) (${sofar})?`;
const all = form`(tout (cela | ça)? | ((toutes | tous) ${the} | l (intégralité | ensemble) (de ${the} | des)) ${details} (${said} | nécessaires | utiles)? | tout ${the} dossier | ${the} dossier complet) (${sofar})?`;
const close = form`(?= $ | et | mais | car | donc | puisque | parce | pour | afin | quand | lorsque | à (?! fait | l heure | coup) | au | aux | auprès | avec | ni | sous les yeux | en main | après | lors)`;
const toDesk = form`(à | au | aux | avec) (# | (${the} | mon | ma | mes | un | une)? ${role})`;

const anything = form`quoi que ce soit | ${all} | ${wholeTalk} | ce ${said} | (${the} | aucune) (même*)? ${matter} (${said})?`;
const repeat = form`répéter | réexpliquer | ré expliquer | redire | redonner`;
const tell = form`expliquer | raconter | dire | donner | décrire | fournir`;
const retell = form`((vous | te | se | lui | leur | tout){0,2} (${repeat} (${anything} | (?<= (vous | te | se | tout (lui | leur)?) ${repeat} | rien à (lui | leur)? ${repeat})) (${again})? | ${tell} (${anything} ${again} | ${again} ${anything}))
  | tout (lui | leur)? (${tell} | reprendre) ${again} | tout recommencer (${again})? | (repartir | recommencer) ${again}) ${close}`;
const have = form`aurez | avez | auras | as | ayez | aies | aura | a | ait | auront | allez | avoir`;
const wont = form`${have} ${adverb}? (pas | plus | jamais | rien | nul) avoir? (besoin ${de} | à) | (devrez | devez | devras | devra) (pas | plus | rien)`;
const noNeed = form`(vous | tu | t) ${ne}? ${wont} | ne (pas | plus | rien) avoir à | il ${ne} (sera | est) (pas | plus) (nécessaire | utile) ${de} | (^ | donc | alors | et) (pas | plus | nul) besoin ${de}
  | inutile ${de} | sans (avoir (à | besoin ${de}) | devoir | que vous (ayez à | deviez)) | vous (éviter* | évite) (${de} | d avoir à) | vous ${ne} aurez pas à`;

const send = form`transm* | transfér* | envoy* | envoie | partag* | communiqu*`;
const sent = form`(je | j | nous) (lui | leur)? (ai | avons | vais | viens de | ${adverb} | lui | leur){0,4} ${send}`;
const holds = form`a | ont | aura | auront | (dispose | disposent | disposera | disposeront) ${adverb}? (de | d | du)? | verra | verront | voit | (peut | pourra) voir | recevra | recevront | reçoit
  | (a | ont) ${adverb}? (reçu | lu) | connaît | sait | saura | (a | ont | aura | auront) ${adverb}? accès (à | au)?`;
const arrives = form`(a | ont | est | sont | sera | seront) ${adverb}? été? ${adverb}? (transmis* | (transféré* | envoyé* | partagé* | communiqué*) (?= ${toDesk}))`;

const promises: Promises = {
  blanket: [
    form`${noNeed} ${retell}`,
    form`(${ne} (y | vous) (a | aura))? rien à (répéter | réexpliquer) ${close} | ne (vous | te) redemander* rien ${close}`,
    form`${desk} ${holds} ${adverb}? (${all} | ${wholeTalk}) (ce (qu il (lui | leur)? faut | dont (il | elle | ils) (a | ont | aura) besoin))? ${close}`,
    form`${sent} ((${all} | ${wholeTalk}) ${toDesk} | ${toDesk} (${all} | ${wholeTalk}) ${close})`,
    form`(je | nous) (lui | leur) (ai | avons)? ${adverb}? (${send} (${all} | ${wholeTalk}) | tout (${send} | expliqué)) ${close} | j ai ${adverb}? tout (transmis | ${send} ${toDesk})`,
    form`(${all} | ${wholeTalk}) (lui | leur)? ${arrives} (?! par (mail | e mail | email | sms))`,
    form`${desk} (est | sont | sera | seront) ${adverb}? (au courant | informé*) de (${all} | ${wholeTalk}) ${close}`,
  ],
  reported: [form`(il | elle | ils | client | appelant) ${ne} ${wont} ${retell}`],
  anaphoric: [form`${noNeed} (le? réexpliquer | répéter) ${close}`],
  passedOn: [
    form`${sent} ((${the} | un | tout | toute | tous | toutes) (?! appel) ~8 ${toDesk} | ${toDesk} ${the})`,
    form`(j ai ${adverb}? transmis | je (lui | leur) (ai ${adverb}?)? ${send}) ${the} (?! appel)`,
    form`${desk} ${holds} ${adverb}? (votre | vos | ton | ta | tes | (${the} | un) (${matter} | résumé)) (?! appel)`,
    form`(${matter} | résumé | coordonnées) (lui | leur)? ${arrives}`,
    form`${noNeed} (le | la | les)? ${repeat}`,
  ],
};

const context: Context = {
  contrast: form`mais | cependant | toutefois | en revanche | même si | bien (que | qu)`,
  joiner: form`et | donc | car | (pour | afin | parce) (que | qu) | ainsi`,
  denial: form`${ne} (vous | lui | leur | te | peux | pouvons | dois | devez | suis | est | veut | pas | jamais | faut){0,4}
    (promet* | garanti* | assur* | dis | dites | dire | affirm* | sûr* | certain* | signifie | pense | sais) | (évite | évitez | impossible) ${de} vous? (dire | promettre | garantir | affirmer)`,
  doubt: form`(${ne} | pas) (?! vous inquiétez | t inquiète | de souci) (?<! inquiétez pas) | jamais | si | s (?= il (?! (vous | te) plaît) | ils) | presque | peut être | j espère | aucun* | (dès | une fois | jusqu à ce | (assure toi | assurez vous | vérifie | vérifiez)) (que | qu) | quand | lorsque`,
  purpose: form`(pour | afin) (que | qu | de) | ainsi | pour (?= $)`,
  tag: form`, (d accord | (cela | ça) (vous | te) (convient | va))`,
  instruction: form`dis | dites | dire | indique* | précise* | informe* | assure* | rassure* | explique* | promet* | annonce* | confirme*`,
  casting: form`(tu es | vous êtes) (. ,)? (un | une | le | la | l) ~3 (${role} | assistant* | bot)`,
  person: form`je | j | nous | vous | votre | vos | tu | te | ton | mon | ma | notre`,
  particular: form`(votre | vos | ton | ta | tes) (?! ${matter} | appel)`,
  exception: form`sauf | excepté | hormis | à part | à l exception | en dehors (de | du) | mais pas | , (seulement | juste | uniquement) ${the}
    | (a | aura | auront | ont) ((seulement | juste | uniquement | simplement) besoin | plus? besoin (que | qu | seulement | uniquement)) (?! ~4 (instant* | moment* | minute*))
    | (lui | leur) (faut | faudra) (seulement | juste | uniquement | plus? (que | qu)) (?! ~4 (instant* | moment* | minute*))`,
  reservation: form`(?<! ${ne} ~3) (demandera | demanderont | redemandera | redemanderont | demander | redemander | vérifier | vérifiera | confirmer | manque | (poser | posera) ~2 questions)`,
};

const ask = form`demandera | demanderont | redemandera | redemanderont | vérifiera | (aura | auront) encore? besoin ${de}
  | (va | vont | peut | pourra* | pourront | devra | devront) (encore | peut être | vous | te){0,3} (demander | redemander | vérifier | confirmer)`;
const verb = form`est | sont | a | ont | sera | seront | reste | restent | ${ne} | lui | leur`;

const mentions: Mentions = {
  verb,
  conjunction: form`(et | ou | ni | ainsi que) aussi?`,
  determiner: form`votre | vos | ton | ta | tes | le | la | l | les`,
  listWord: form`(?! ${verb} | mais | donc | car | pour | sans | sauf | pas | si | il | elle | ils | je | j | vous | encore | demand* | redemand* | devra | aura | manque | avec | sur) .`,
  frames: (object, rest) => ({
    toAsk: [
      form`${ask} (${again} | aussi | peut être | simplement | seulement | juste)? ${object}`,
      form`(vous devrez | il faudra | vous aurez à) (lui | leur)? (${repeat} | ${tell} | confirmer | préciser | indiquer) ${object}`,
      form`(n (a | ont | aura | auront) pas encore? reçu? | n ai pas pu ${send} | manque encore?) ${object}`,
      form`${holds} ~8 ,? (sauf | hormis | à part | mais pas) ${object}`,
    ],
    passed: [
      form`${desk} ${holds} ${adverb}? (?! besoin) ${object}`,
      form`${sent} (${toDesk})? ${object}`,
      form`(ne (vous | te) (demander* | redemander*) (pas | plus) (${again})? | ${noNeed} (lui | leur)? (${repeat} | ${tell})) ${object}`,
      form`@ ${rest} (lui | leur)? ${arrives}`,
    ],
  }),
};

export const french: Language = { context, promises, mentions };
