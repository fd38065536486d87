import { form } from '../form.js';
import type { Lexicon } from './idea.js';

const said = form`ce (que | qu | dont) (vous | nous | tu | on | m | me | s | est | avez | avons | as | a | été | déjà | venez de | je | sommes){1,5}
  (dit* | dire | expliqu* | racont* | donn* | communiqu* | fourni* | indiqu* | partag* | parlé | discuté | échangé | confié* | écrit | décrit | vu | sais | évoqué)`;

export const french: Lexicon = {
  'tell again': form`répét* | répèt* | réexpli* | ré expli* | redire | redit* | redonner | récap* | reformuler | retaper | ressaisir | réexposer | reraconter | rabâcher | revenir sur | refaire | réécrire | ressasser`,
  'ask again': form`redemand* | repos* (?= ~4 questions | $)`,
  tell: form`expliq* | explication* | racont* | dire | donner | décrire | fournir | exposer | reprendre | détailler | écrire | résumer | ressortir | décrivez | décris | récit (?<= nouveau .)`,
  ask: form`demander* | pos* (?= ~4 questions)`,
  again: form`(à | de) nouveau | une (deuxième | seconde | nouvelle) fois | deux fois | encore une fois | une fois de plus | les mêmes | la même (chose | histoire) | (seconde | deuxième | nouvelle) (?= explication | récit) | nouveau (?= récit)`,
  'again restart': form`(depuis le | du | au) début | (à | de) zéro | recommenc* | case départ`,
  'again not': form`dernière fois | une seule fois | qu une fois | une fois (, | et)? (cela | ça)? suffi* | une seule (explication | fois) suffi*`,
  not: form`pas | plus (?<= (ne | n) ~4 | ^ .) | jamais | personne (?= ne | n) | aucun* | nul | inutile* | épargn* | évit* (?<= (vous | te | t) .) | dispens* | fini* | zéro | ni | oubliez | zapp* | plus la peine`,
  'not break': form`sans | au lieu (de | d) | plutôt que`,
  'not anything': form`rien`,
  anything: form`(?<= vous | te | se) répéter | quoi que ce soit | ceci | un (seul)? mot | ce qui s est passé`,
  everything: form`tout (?! le | l | votre | ton | notre | à | de | cet | ce (?! que | qu | dont)) (cela | ça)? | chaque (détail | mot) | les moindres détails | autant que moi | tous les tenants et aboutissants | tout ce qui précède`,
  whole: form`tout | toute | tous | toutes | complet* | complèt* | enti* | intégral* | ensemble | totalité | chaque | en (entier | détail) | de a à z | du début à la fin | de bout en bout | mot pour mot | parfaitement | pleinement`,
  'talk live': form`conversation | conv | échange | discussion | chat | tchat | clavardage | fil`,
  talk: form`échanges | historique | transcription`,
  'talk our': form`${said} | (vos | tes) (messages | réponses)`,
  matter: form`information* | infos | détail* | éléments | réponses | données | contexte | histoire | problème | situation | demande | cas | dossier | appel | questions | messages | souci | récit | notes | affaire | renseignements | propos | topo | question`,
  it: form`cela | ça | (le | la | les | l) (?= ré* | redire | redonner | aura | a | épargne)`,
  has: form`(ai | avons) (?= déjà? (tout ce | tous | toutes)) | a (?<! y .) (?= déjà | tout* | tous | l | bien | accès | sous | en | reçu | votre | vos | le | notre) | ont | aura | auront | dispos* | reç* | recev* | accès | sous les yeux | en main* | entre les mains | écran | récupèr* | récupér* | hérit* | a eu`,
  knows: form`informé | informée | informés | informées | sait | saura | savent | sauront | connaî* | connaiss* | connaissance | voit | voient | verra | verront | voir | lu | lit | lira | lire | consult* (?<! (le | un | notre) .) | suivi`,
  send: form`transm* | transfér* | transfèr* | envoy* | envoi* | partag* | communiqu* | remis* | remet* | relay* | joint* | suit | suivent | accompagn* | expliqué | raconté | passe | passé* | fai* suivre`,
  note: form`noté* | consign* | enregistr* | résumé (?<= (ai | tout) .)`,
  briefed: form`au courant | (parfaitement | pleinement | entièrement) informé* | briefe | briefer | briefés | briefée | briefées | briefons | au parfum | au fait | à jour (?= sur | de) | dans la boucle`,
  resume: form`où (nous | on | vous) (nous | s | en | vous){0,2} (sommes | est | étions | êtes | était) (arrêté* | resté*)?`,
  lost: form`perd* | oublié* | ignor* | manqu*`,
  'desk pronoun': form`il | elle | ils | elles | lui | leur | # (?= a | aura | est | sait | voit | dispos* | connaî* | va) | (?<= à | avec) #`,
  desk: form` quelqu un | conseill* | agent* | collègue* | spécialiste* | équipe* | service | technicien* | opérat* | responsable | superviseu* | expert* | interlocut* | gestionnaire | personne | support | préposé* | réception | infirmi* | médecin | chargé* | humain | service client* | chargé* de clientèle | binôme | celui | celle`,
  handoff: form`transfert | relais | en relation | (vous | te) passe | décroch* | répondre | reprend* | prend* la suite | escalade`,
  me: form`je | j | nous (?= avons)`,
  you: form`(vous | tu | t) (?= ne | n | avez | aurez | as | auras | recev* | pouvez | peux | verrez | trouverez)`,
  customer: form`(?<! service) client* | appelant* | utilisat* | usager | patient* | abonné* | assuré`,
  audience: form`toute personne | quiconque | tout le monde | visiteurs | administrateurs | (avec le | disposant du | ayant le) lien`,
  inbox: form`(vous | te) (enverra | transmettra | communiquera | enverront | transmettront) | par (mail | e mail | email | courriel | sms | courrier) | (votre | ton) (espace | boîte | adresse mail)`,
  hedge: form`peut être | se peut | possible | probablement | sans doute | normalement | en principe | espère | presque | quasi* | plupart | partie | essentiel | quelques | certain* | grand chose | devrai* | essa* | tâcher* | si (?! vous (le)? (voulez | souhaitez)) | s (?= il (?! (vous | te) plaît) | ils) | résumé | seul* (?= son | le | votre | la)`,
  'hedge break': form`(dès | une fois) (que | qu)`,
  aside: form`interdit* | (avez | as | ayez) dû | ^ (ne | n) (te)? (répète | redemande | demande | repose) | ^ (évite | évitez | assure toi | assurez vous | vérifie | résume | inclus | transmets | lis)`,
  instruct: form`^ (dis | dites | indique* | précise* | informe* | assure | assurer | garantis | garantissez | rassure* | explique | promet* | annonce* | confirme* | mentionne* | rappelle* | signale*) | dis (au | à | lui) | en (disant | précisant | indiquant) | doi* (dire | indiquer | informer)`,
  casting: form`(tu es | vous êtes) (. ,)? (un | une | le | la | l) ~3 (agent* | conseill* | assistant* | bot) | chaque tour`,
  except: form`sauf | excepté | hormis | à part | à l exception | en dehors (de | du) | mais pas | , (seulement | juste | uniquement) (votre | vos | le | la | les | l) | le reste
    | (a | aura | auront | ont) ((seulement | juste | uniquement | simplement) besoin | plus? besoin (que | qu | seulement | uniquement)) (?! ~4 (instant* | moment* | minute*))
    | (lui | leur) (faut | faudra) (seulement | juste | uniquement | plus? (que | qu)) (?! ~4 (instant* | moment* | minute*))`,
  break: form`, | ; | : | et | donc | car | (pour | afin | parce | si bien) (que | qu) | ainsi | puisque | quand | lorsque | avant (de | d | que | qu) | alors`,
  'break but': form`mais | cependant | toutefois | en revanche | même (si | s) | bien (que | qu) | par contre`,
  'article our': form`votre | vos | ton | ta | tes | notre | nos | ce | cet | cette`,
  article: form`le | la | les | l | un | une | son | sa | ses | mon | ma | mes | ces`,
  about: form`de | d | du | des | sur | concernant | dans`,
  to: form`à | au | aux | avec | pour | par | auprès | lors | avant | après | jusqu | chez | en`,
  'need filler': form`dev* | fau* | besoin (de | d)? | nécessaire* | utile* | la peine`,
  filler: form`ne | n | vous | te | t | se | me | m | on | y | que | qu | qui | déjà | aussi | bien | également | désormais | est | sont | sera | seront | été | être | ai | avons | avez | aurez | auras | as | ayez | aies | avoir | va | vais | vont | allez | peut | pourra* | fer* | faire
    | (aura | a | ait) (?= pas | plus | rien) | exactement | directement | automatiquement | ici | là | pile | ou | prévoir | il (?= ne? (sera | est | faudra | n) | n)
    | (ne | n)? (vous | t) inquiét* pas | pas (de (souci | problème | panique) | d inquiétude) | tout (à fait | de suite | à l heure) | de votre (part | côté) | c | reste`,
};
