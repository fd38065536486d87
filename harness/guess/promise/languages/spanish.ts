import { form } from '../form.js';
import { spanish as ideas } from '../ideas/spanish.js';
import type { Context, Language, Mentions } from '../language.js';

const role = form`agente* | asesor* | especialista* | compañer* | colega* | equipo | departamento | operador* | supervisor*
  | técnic* | gestor* | ejecutiv* | persona | representante | responsable | soporte | área | humano`;
const desk = form`ella | ellos | ellas | # | ${role} ((de | del | que) ~3 | humano | humana)? | quien (le | lo | la | te) .`;
const adverb = form`ya | también | ahora | además`;
const clitic = form`le | les | te | se | lo | la | me | nos`;
const again = form`de nuevo | otra vez | nuevamente | dos veces | (por | una) segunda vez | desde (cero | el principio | el inicio)`;
const talk = form`conversación | historial | contexto | chat | historia | transcripción`;
const details = form`información | datos | detalles | respuestas | antecedentes`;
const matter = form`caso | problema | situación | consulta | solicitud | ${talk} | ${details}`;
const toCustomer = form`~3 (por (correo | email | sms) | a (su | tu) (correo | email))`;
const toDesk = form`(a | al | con | para) (# | (mi | un | una | la | el | nuestro | nuestra | su | tu)? ${role})`;

const tell = form`explicar* | contar* | decir* | dar | darle | darles | describir | proporcionar | facilitar`;
const noNeed = form`no ${clitic}? ((va | vas) a)? ((tendrá | tendrás | tiene | tienes | tenga | tengas | tener | tendría* | habrá | hay) (que | necesidad de) | necesita* | deberá*
  | (hará | hace | hacer) falta que? | (será | es | ser | sea) necesario que? | pedirá* que) (usted | ${clitic}){0,2}
  | sin (tener que | necesidad de | que (tenga | tengas) que)`;

const send = form`pas* | envi* | transfer* | transfier* | transmit* | compart* | traslad* | remit* | reenvi* | entreg*`;
const sent = form`(he | hemos | voy a | vamos a | acabo de | estoy) ${send} | paso | pasé | pasaré | envío | envié | enviaré | compartí | comparto | compartiré
  | transferí | transfiero | transferiré | transmití | transmito | transmitiré | traslado | trasladé | trasladaré`;
const holds = form`tiene | tienen | tendrá | tendrán | (va | van) a (tener | recibir | ver) | (cuenta | cuentan | contará | contarán | continuará) con | (dispone* | dispondrá*) de
  | verá | verán | ve | (puede* | podrá*) ver | recibirá* | recibe | recibió | (ha | han) (recibido | leído) | conoce* | sabe | saben | sabrá* | (tiene* | tendrá*) acceso a?`;
const arrives = form`${adverb}? (se ${clitic}? (ha | han)? ${send} | (ha sido | han sido | fue | fueron | será | serán) ${send} | pasa | pasan | pasará* | llega* | está | están | queda* registrad*)`;

const passedOn = [
  form`${sent} ((su | sus | tu | tus | el | la | los | las | un | todo | toda | todos) (?! llamada) ~8 ${toDesk} | ${toDesk} (su | sus | tu | tus | el | la | los))`,
  form`(he | hemos | ya) ${send} (su | sus | tu | tus) ${details} (?! ${toCustomer})`,
  form`${desk} ${adverb}? ${holds} (su | sus | tu | tus | (el | la | los | un) (${matter} | resumen | número)) (?! llamada)`,
  form`(${matter} | resumen) ${arrives} ${toDesk} | se (ha | han)? ${send} (su | sus | tu | tus) ${matter} ${toDesk}`,
  form`${noNeed} repetir*`,
];

const context: Context = {
  contrast: form`pero | aunque | sin embargo | no obstante`,
  joiner: form`y | así que | porque | por lo que | para que | ya que`,
  denial: form`(no | nunca | jamás | evita | evite | sin) (${clitic} | puedo | podemos | debes | debe | es | estoy | está | nunca){0,3}
    (promet* | garanti* | asegur* | dig* | decir* | afirm* | indiques | segur* | significa | creo | quiere decir | sé si)`,
  doubt: form`no (?! (se | te) preocup*) | nunca | ni | nadie | si | casi | quizá* | tal vez | ojalá | espero | ningun* | (asegúrate | asegúrese | comprueba | verifica) de? que | (una vez | hasta) que | en cuanto | (puede | posible) que | cuando`,
  purpose: form`para que | así | y (?= no) | sin (?= $)`,
  tag: form`, (vale | de acuerdo | (le | te) parece | está bien)`,
  reservation: form`(?<! (no | nadie) ~3) (pedirá* | preguntará* | pida | pidan | pregunte | pregunten | pedirle | pedirte | preguntarle | preguntarte | verificará* | verificar | confirmar | falta (su | tu | el | la))`,
};

const ask = form`(puede | posible) que ${clitic}? (pida* | pregunte*) | (aún | todavía) (necesita | necesitan) | (volverá* a | vuelva* a)? (pedirá* | preguntará* | solicitará* | necesitará* | confirmará* | verificará* | pida | pidan | pregunte | pregunten)
  | (va a | van a | puede | pueden | podría* | podrá* | volverá* a | (tendrá | tendrán) que | necesita* | deberá*) (volver a)? (pedir* | preguntar* | confirmar* | verificar* | saber)`;
const verb = form`es | son | está | están | ha | han | fue | será | serán | se | ya | no | queda | quedan | sigue`;

const mentions: Mentions = {
  verb,
  conjunction: form`(y | e | o | u | ni) (también | por)?`,
  determiner: form`su | sus | tu | tus | el | la | los | las | solo`,
  listWord: form`(?<= (qué | cuál) ~2) (es | fue) | (?! ${verb} | pero | aunque | así | porque | para | sin | salvo | excepto | menos | si | le | les | te | aún | todavía | solo | tiene* | tendrá* | pedir* | pregunt* | necesit* | falta* | con | sobre) .`,
  frames: (object, rest) => ({
    toAsk: [
      form`${ask} (${again})? por? ${object}`,
      form`(tendrá | tendrás | deberá*) que? (repetir* | volver a ${tell} | indicar* | ${tell}) ${object}`,
      form`no (tiene | tienen | tendrá | tendrán | (ha | han) recibido | (he podido | pude) ${send}) ${object} | (?<! hace | hará) (falta | faltan) ${object}`,
      form`${holds} ~8 ,? (excepto | salvo | menos | pero no) ${object}`,
    ],
    passed: [
      form`(${desk} ${adverb}? | ya | (?= tienen)) ${holds} (?! que) ${object}`,
      form`${sent} (${toDesk})? ${object} (?! ${toCustomer})`,
      form`no ${clitic}? ${ask} (${again})? por? ${object} | ${noNeed} (repetir* | repita* | volver a ${tell}) ${object}`,
      form`@ ${rest} (?= ${verb}) ${arrives} ${toDesk}`,
    ],
  }),
};

export const spanish: Language = { ideas, context, passedOn, mentions };
