import { form } from '../form.js';
import { french as ideas } from '../ideas/french.js';
import type { Context, Language, Mentions } from '../language.js';

const role = form`conseill* | agent | agente | agents | collègue* | spécialiste* | équipe | service | technicien* | opérat* | responsable
  | superviseur | expert* | interlocut* | gestionnaire | personne | support`;
const desk = form`il | elle | ils | elles | # | qui | ${role} ((de | du | des | qui) ~4 | humain | technique | client | #)?`;
const adverb = form`déjà | aussi | bien | également | désormais | donc | alors`;
const ne = form`ne | n`;
const de = form`de | d`;
const the = form`votre | vos | ton | ta | tes | son | sa | ses | notre | nos | le | la | l | les | cette | ces | cet`;
const again = form`(à | de) nouveau | une (deuxième | seconde | nouvelle) fois | deux fois | encore (une fois)? | depuis le début | (à | de) zéro`;
const talk = form`conversation | échange | échanges | historique | contexte | histoire | discussion`;
const details = form`informations | information | infos | détails | éléments | réponses | données`;
const matter = form`problème | situation | demande | cas | dossier | ${talk} | ${details}`;
const toDesk = form`(à | au | aux | avec) (# | (${the} | mon | ma | mes | un | une)? ${role})`;

const repeat = form`répéter | réexpliquer | ré expliquer | redire | redonner`;
const tell = form`expliquer | raconter | dire | donner | décrire | fournir`;
const have = form`aurez | avez | auras | as | ayez | aies | aura | a | ait | auront | allez | avoir`;
const wont = form`${have} ${adverb}? (pas | plus | jamais | rien | nul) avoir? (besoin ${de} | à) | (devrez | devez | devras | devra) (pas | plus | rien)`;
const noNeed = form`(vous | tu | t) ${ne}? ${wont} | ne (pas | plus | rien) avoir à | il ${ne} (sera | est) (pas | plus) (nécessaire | utile) ${de} | (^ | donc | alors | et) (pas | plus | nul) besoin ${de}
  | inutile ${de} | sans (avoir (à | besoin ${de}) | devoir | que vous (ayez à | deviez)) | vous (éviter* | évite) (${de} | d avoir à) | vous ${ne} aurez pas à`;

const send = form`transm* | transfér* | envoy* | envoie | partag* | communiqu*`;
const sent = form`(je | j | nous) (lui | leur)? (ai | avons | vais | viens de | ${adverb} | lui | leur){0,4} ${send}`;
const holds = form`a | ont | aura | auront | (dispose | disposent | disposera | disposeront) ${adverb}? (de | d | du)? | verra | verront | voit | (peut | pourra) voir | recevra | recevront | reçoit
  | (a | ont) ${adverb}? (reçu | lu) | connaît | sait | saura | (a | ont | aura | auront) ${adverb}? accès (à | au)?`;
const arrives = form`(a | ont | est | sont | sera | seront) ${adverb}? été? ${adverb}? (transmis* | (transféré* | envoyé* | partagé* | communiqué*) (?= ${toDesk}))`;

const passedOn = [
  form`${sent} ((${the} | un | tout | toute | tous | toutes) (?! appel) ~8 ${toDesk} | ${toDesk} ${the})`,
  form`(j ai ${adverb}? transmis | je (lui | leur) (ai ${adverb}?)? ${send}) ${the} (?! appel)`,
  form`${desk} ${holds} ${adverb}? (votre | vos | ton | ta | tes | (${the} | un) (${matter} | résumé)) (?! appel)`,
  form`(${matter} | résumé | coordonnées) (lui | leur)? ${arrives}`,
  form`${noNeed} (le | la | les)? ${repeat}`,
];

const context: Context = {
  contrast: form`mais | cependant | toutefois | en revanche | même si | bien (que | qu)`,
  joiner: form`et | donc | car | (pour | afin | parce) (que | qu) | ainsi`,
  denial: form`${ne} (vous | lui | leur | te | peux | pouvons | dois | devez | suis | est | veut | pas | jamais | faut){0,4}
    (promet* | garanti* | assur* | dis | dites | dire | affirm* | sûr* | certain* | signifie | pense | sais) | (évite | évitez | impossible) ${de} vous? (dire | promettre | garantir | affirmer)`,
  doubt: form`(${ne} | pas) (?! vous inquiétez | t inquiète | de souci) (?<! inquiétez pas) | jamais | si | s (?= il (?! (vous | te) plaît) | ils) | presque | peut être | j espère | aucun* | (dès | une fois | jusqu à ce | (assure toi | assurez vous | vérifie | vérifiez)) (que | qu) | quand | lorsque`,
  purpose: form`(pour | afin) (que | qu | de) | ainsi | pour (?= $)`,
  tag: form`, (d accord | (cela | ça) (vous | te) (convient | va))`,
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

export const french: Language = { ideas, context, passedOn, mentions };
