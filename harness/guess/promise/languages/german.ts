import { form } from '../form.js';
import { german as ideas } from '../ideas/german.js';
import type { Context, Language, Mentions } from '../language.js';

const role = form`Kolleg* | *mitarbeiter* | *berater* | *team | *abteilung | Agent* | Spezialist* | Expert* | Techniker* | *service | Support | Ansprechpartner* | Sachbearbeiter*`;
const article = form`der | die | das | dem | den | mein* | unser* | ein* | Ihr* | dein*`;
const desk = form`er | # | (Herr | Frau) . | ${article}? (zuständige* | nächste*)? ${role} ((aus | von | vom | im | in) ~2)?`;
const adverb = form`dann | dort | also | bereits | schon | auch | jetzt | nun | deshalb | daher | so | direkt | gleich | natürlich | selbstverständlich | danach | später | automatisch | soeben | gerade | somit`;
const again = form`noch (einmal | mal | ein zweites Mal) | nochmal | nochmals | erneut | wieder | zweimal | doppelt | ein zweites Mal | von (vorn | vorne | Neuem) | neu`;
const talk = form`*verlauf | Gespräch | Kontext | Chat | Geschichte | Unterhaltung | Vorgeschichte`;
const details = form`Informationen | Infos | Angaben | Daten | Details | Antworten`;
const matter = form`Anliegen | Problem | Fall | Situation | Sachverhalt | ${talk} | ${details}`;
const toDesk = form`(an | mit | bei | beim)? (${desk} | ihm)`;

const filler = form`(${adverb} | ${toDesk}){0,3}`;
const tell = form`erklären | erzählen | schildern | sagen | angeben | nennen | beschreiben | erläutern | durchgehen | anzugeben | machen (?<= Angaben ~5)`;
// The negation sits among the objects, and the verb comes last.
const must = form`müssen | musst | brauchen | brauchst | muss | braucht`;

const send = form`weitergegeben | weitergeleitet | übergeben | übermittelt | weitergereicht | weitergeben | weiterleiten | übermitteln`;
const holds = form`hat | haben | sieht | sehen | kennt | kennen | weiß | erhält | erhalten | bekommt | bekommen`;
const holder = form`${desk} ${holds} | (hat | sieht | kennt | weiß | erhält | bekommt) (${desk} | sie) | sie (hat | sieht | kennt | weiß | erhält | bekommt)`;
const held = form`(vorliegen | erhalten | bekommen | vor sich | im Blick | zur Hand | gelesen | auf dem (Bildschirm | Schirm))? (?= $ | und | aber) (?! , was (Sie | du) ~4 (brauchen | brauchst | benötigen))`;
const speaker = form`(ich | wir) (habe | haben | werde | werden) | (habe | werde) ich`;
const passes = form`ich (gebe | leite | reiche) | (gebe | leite | reiche) ich`;

const passedOn = [
  form`${speaker} ${filler} (${article} | alle | alles) (?! Anruf) ((?! nicht | kein*) .){0,10} ${send}`,
  form`${passes} ${filler} (${article} | alle | alles) (?! Anruf) ((?! nicht | kein*) .){0,10} weiter`,
  form`(${matter} | Zusammenfassung) ((wurde* | wird | werden | ist | sind | habe ich) ${filler} ${send} | (liegt | liegen) ${toDesk} (${adverb})? vor)`,
  form`${holder} (${adverb}){0,2} (Ihre* | deine* | alle | ${article} (${matter} | Zusammenfassung)) (?! Anruf | ~6 (nicht | kein*))`,
  form`(Sie | du) ${must} ~4 nicht (${again})? zu? wiederholen`,
];

const context: Context = {
  contrast: form`aber | jedoch | allerdings | doch | obwohl`,
  joiner: form`und | denn | damit | sodass | weil`,
  denial: form`(nicht | nie | niemals | keinesfalls) ~2 (versprechen | garantieren | zusagen | zusichern | sagen | behaupten | sicher | garantiert)
    | (sag | sage | sagen | versprich | versprechen | verspreche | garantiere | behaupte* | heißt | bedeutet | glaube) ~4 (nicht | nie | niemals | keinesfalls | auf keinen Fall) | keine Garantie | (stelle | stell | stellen Sie) sicher | vermeide*`,
  doubt: form`nicht | nie | ob | wenn | falls | sobald | fast | vielleicht | hoffentlich | eventuell | möglicherweise | kein* (?! Sorge | Problem | Angst)`,
  purpose: form`damit | sodass | so dass`,
  tag: form`, (einverstanden | okay | in Ordnung | ist das)`,
  reservation: form`(?<! (nicht | nichts | keine | Ihre) ~3) (fragt | (nach ~5 | noch ~3) fragen | abfragen | erfragen | fehlt | fehlen | bestätigen | prüfen | überprüfen | verifizieren)`,
};

const soft = form`(Sie | dich | noch | nur | aber | jedoch | allerdings | eventuell | vielleicht | möglicherweise | kurz | ${again} | ${adverb}){0,4}`;
const modal = form`wird | werden | kann | könnte | muss | müssen`;
const verb = form`ist | sind | wird | werden | wurde | wurden | hat | haben | liegt | liegen | muss | müssen | fehlt | fehlen | kennt | braucht | brauchen`;
const unless = form`(?! ~8 (nicht | kein*))`;

const mentions: Mentions = {
  verb,
  conjunction: form`(und | oder | sowie) (auch | nach)?`,
  determiner: form`Ihre* | Ihr | dein* | der | die | das | dem | den`,
  listWord: form`(?! ${verb} | aber | jedoch | doch | denn | damit | nicht | kein* | außer | bis | ohne | wenn | er | sie | ich | frag* | noch | nur | bereits | schon | benötigt | mit) .`,
  frames: (object, rest) => ({
    toAsk: [
      form`${modal} (${desk})? ${soft} nach ${object} ${rest} (fragen | gefragt) | (fragt | fragen) (${desk})? ${soft} (nach | ,) ${object} ${unless}`,
      form`${modal} (${desk})? ${soft} (${object} ${rest} ${soft} (abfragen | erfragen | bestätigen | nennen | angeben | wiederholen) | fragen , ${object})`,
      form`((braucht | benötigt) (${desk})? | fehlt | fehlen) ${soft} ${object} ${unless} | @ ${soft} (fehlt | fehlen) ${unless}`,
      form`${holder} ${soft} ${object} ${soft} nicht | @ (${holder} | (liegt | liegen) (${toDesk})?) ${soft} nicht | alles ,? (außer | bis auf) ${object}`,
    ],
    passed: [
      form`${holder} (${adverb}){0,2} ${object} ${unless} | @ ${rest} ${holder} (${adverb}){0,2} ${held}`,
      form`${speaker} ${filler} ${object} ${rest} ${filler} ${send} | ${passes} ${filler} ${object} ${rest} ${filler} weiter`,
      form`@ ${rest} ((wurde* | wird | werden | ist | sind | habe ich) ${filler} ${send} | (liegt | liegen) ${filler} vor)`,
      form`(${must} (Sie | du)? ${object} ${rest} | @ ${rest} ${must} (Sie | du)) (${adverb})? nicht mehr? (${again})? zu? (wiederholen | ${tell})`,
      form`((wird | werden) ${soft} nicht mehr? (${again})? nach ${object} ${rest} (fragen | gefragt)) | fragt ${soft} nicht mehr? (${again})? nach ${object}`,
    ],
  }),
};

export const german: Language = { ideas, context, passedOn, mentions };
