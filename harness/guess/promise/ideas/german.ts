import { form } from '../form.js';
import type { Lexicon } from './idea.js';

const said = form`,? was (Sie | du | wir | ich) ~5 (gesagt | erzählt | besprochen | geschildert | mitgeteilt | genannt | geschrieben | berichtet | erklärt | angegeben | weiß) (haben | hast | habe)? ,?`;

export const german: Lexicon = {
  'tell again': form`wiederhol* | zu wiederholen | rekapitul* | aufroll* | aufzurollen | durchkau* | durchzukauen | wiederkäu*`,
  tell: form`erklär* | erzähl* | schilder* | sagen | angeben | anzugeben | nennen | beschreib* | erläuter* | durchgehen | durchzugehen | darleg* | darzulegen | vortragen | vorzutragen | berichten | tippen | eintippen | schreiben | ausholen | zusammenfassen | beantworten | machen (?<= Angaben ~5) | auszuholen | erklärung`,
  ask: form`frag* | gefragt | abgefragt | abfrag* | erfrag* | nachfrag*`,
  again: form`noch (einmal | mal | ein zweites Mal) | nochmal* | erneut* | wieder | zweimal | doppelt* | (ein | zum)? zweite* Mal? | neu | dieselben | die gleichen | von Neuem`,
  'again restart': form`(von | bei) (vorn | vorne | null | Anfang an) | von ganz vorn*`,
  'again not': form`(zum)? letzte* Mal | nur einmal | einmal (?= ~3 (reicht | genügt))`,
  not: form`nicht | nie | niemand | kein* | spar* | erspar* | entfäll* | überflüssig | unnötig | erübrig* | Schluss mit | weder | zu keinem Zeitpunkt`,
  'not break': form`,? ohne (dass)? | statt | anstatt`,
  'not anything': form`nichts (davon)? | nix | kein (Wort | Detail)`,
  anything: form`sich | dich | etwas | irgendetwas`,
  everything: form`das? alles (Wichtige | Nötige | Weitere)? | das Ganze | jedes (Wort | Detail)`,
  whole: form`alle | all | allen | aller | sämtlich* | gesamte* | ganze* | komplett* | vollständig* | voll | volle* | jede* | lückenlos | umfassend | von A bis Z | Wort für Wort | eins zu eins | von Anfang bis Ende | bestens | in voller Länge`,
  'talk live': form`Gespräch | Gesprächs | Chat | Chats | Unterhaltung | Austausch`,
  talk: form`*verlauf* | *protokoll | *historie | Transkript`,
  'talk our': form`${said} | Besprochene | Gesagte | (Ihre | deine) (Nachrichten | Antworten)`,
  matter: form`Information* | Infos | Angaben | Daten | Details | Einzelheiten | Antworten | *kontext | *stand (?<= (kompletten | vollen | gesamten | gleichen) .) | *geschichte | Anliegen* | Problem | Fall | Situation | Sachverhalt | Vorgang | Fragen (?<= (keine | dieselben | gleichen | die) .) | Nachrichten | Bild | Überblick | Hintergr* | Anruf | Thema | Sache | Leier | Detail`,
  it: form`es | das (?= $ | nicht | also | noch* | brauch* | müss* | muss*) | dies | davon`,
  has: form`hat | haben | erhält | erhalten | bekomm* | kriegt | Zugriff | Einblick | vorlieg* | vorzuliegen | liegt | liegen | vor sich | zur Hand | im Blick | auf dem (Bildschirm | Schirm | Tisch) | verfügt | übernimmt (?= ~2 mit)`,
  knows: form`informiert | informiere (?<! ^ .) | weiß | wissen | kennt | kennen | bekannt | sieht | sehen | einsehen | liest | lesen | gelesen | nachlesen | mitgelesen | vertraut`,
  send: form`weitergegeben | weitergeleitet | übergeb* | übermitt* | weitergereicht | weitergeben | weiterleiten | übertrag* | (gebe | geb | leite | reiche | schicke | sende) (?= ~12 (weiter | mit | an | rüber)) | geschickt | gesendet | (geht | gehen | wandert) (?= ~8 (mit | an)) | mitgegeben | geteilt | landet | landen | angekommen`,
  note: form`notiert | festgehalten | dokumentiert | hinterlegt | aufgeschrieben | gespeichert | vermerkt | zusammengefasst`,
  briefed: form`im Bilde | ins Bild | Bescheid | (vollständig | umfassend | voll | bestens) informiert | gebrieft | eingeweiht | auf (dem | den) (. | Laufenden) Stand? (?<= Stand | Laufenden) (?<! neuesten .)`,
  resume: form`,? wo wir (gerade)? (aufgehört | stehen*) (haben | geblieben sind)? | nahtlos`,
  lost: form`verloren`,
  'desk pronoun': form`er | ihm | # (?= hat | sieht | kennt | weiß | ist | bekommt | erhält | kann | wird) | (?<= an | bei) # | sie (?= hat | sieht | kennt | weiß | ist | bekommt | erhält | kann | wird) | die (?= sehen | haben | wissen | kennen)`,
  desk: form`jemand | wer | (Herr | Herrn | Frau) . | Kolleg* | *mitarbeiter* | *mitarbeitende* | *berater* | *team | *abteilung | Agent* | Spezialist* | Expert* | Techniker* | *service | Support | Ansprechp* | Sachbearbeiter* | Rezeption | Mensch* | Person | Fachkraft | Hotline | Werkstatt | dort | Kundendienst | *leitung (?<! weiterleitung)`,
  handoff: form`Weiterleitung | Übergabe | verbind* | übernimmt | übernehm* | durchstell* | abnimmt | weiterverb*`,
  me: form`ich | wir`,
  you: form`du | Sie (?= haben | sehen | erhalten | bekommen | wissen | finden) | (?<= haben | sehen | erhalten | bekommen | finden) Sie`,
  customer: form`Kunde | Kunden | Kundin | Anrufer* | Anrufende* | Nutzer* | Gast | Patient*`,
  audience: form`jeder (?= mit | der | kann) | besucher | administratoren | mit dem link`,
  inbox: form`per (E Mail | Mail | SMS | Post) | in der App | (in | im) ~2 (Konto | Postfach | Kundenportal)`,
  hedge: form`vielleicht | eventuell | möglicherweise | vermutlich | wahrscheinlich | hoffentlich | hoffe | fast | meiste* | Teil | teilweise | einige* | ein paar | könnte* | dürfte* | in der Regel | normalerweise | versuch* | ob | falls | sofern | Zusammenfassung | nur (?= Name | die | der | das | Ihr*)`,
  'hedge break': form`sobald`,
  aside: form`verboten | untersagt | musste* | ^ (wiederhole | frage | vermeide | stelle sicher | stell sicher | fasse | lies)`,
  instruct: form`^ (sag | sage | teile | versichere | erkläre | informiere | versprich | weise | bestätige | erwähne | betone | beruhige) | mitteilen | sag* (dem | der | ihm)`,
  casting: form`du bist (. ,)? (ein | eine | der | die) ~3 (*assistent* | *bot | Agent*)`,
  except: form`außer | ausgenommen | bis auf | abgesehen | mit Ausnahme | (nur | aber) nicht | , (nur | lediglich) noch? (der | die | das | Ihr* | dein*) | (den | der) Rest
    | (braucht | benötigt | (?<! Sie) (brauchen | benötigen) (?! Sie)) (dann | von Ihnen | er | jetzt){0,2} (nur | lediglich | bloß) (?! ~4 (Moment | Augenblick | Minute* | zu))
    | (wird | werden) (nur | lediglich) (?! ~4 (Moment | Augenblick | Minute*)) ~8 (brauchen | benötigen)`,
  // A comma stands before every infinitive with "zu", which belongs to the clause before it.
  break: form`, (?<! (bitten | nötig | notwendig | erforderlich | erspart | ersparen | verlangen) ,) | ; | : | und | denn | damit | sodass | so dass | weil | wenn | bevor`,
  'break but': form`aber | jedoch | allerdings | doch | obwohl`,
  'article our': form`Ihr* | dein* | unser* | diese*`,
  article: form`der | die | das | dem | den | ein | eine | einem | einen | einer | mein* | sein*`,
  about: form`über | zu | zur | zum | aus | von | vom | des | in | im | nach`,
  to: form`an | ans | mit | bei | beim | für | auf | vor`,
  'need filler': form`müss* | muss* | brauch* | nötig | notwendig | erforderlich | verlangt`,
  filler: form`, | Sie | Ihnen | dir | mir | uns | man | dass | reicht | genügt | hab | kannste | wird | werden | wirst | wurde* | ist | sind | habe | kann | können | kannst | bleibt | bitten | zu (?= *en) | dann | also | bereits | schon | auch | jetzt | nun | deshalb | daher | so | direkt | gleich
    | natürlich | selbstverständlich | danach | später | automatisch | soeben | gerade | somit | eh | ja | mehr | noch | hier | heute | bisher* | weiter | zuständig* | nächste* | genau | oder | bringe | (fängst | fangen | anfangen | anzufangen | beginnen | starten)
    | keine (Sorge | Angst) | kein (Problem | Stress) | alles (klar | gut) | einzige*`,
};
