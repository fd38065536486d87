import { form } from '../form.js';
import { portuguese as ideas } from '../ideas/portuguese.js';
import type { Context, Language, Mentions } from '../language.js';

const role = form`atendente* | agente* | especialista* | colega* | equipe | equipa | time | setor | departamento | operador*
  | supervisor* | técnic* | consultor* | analista | gerente | gestor* | pessoa | responsável | suporte | assistente | humano`;
const desk = form`ele | ela | eles | elas | # | ${role} ((de | do | da | que) ~3 | humano | humana | responsável)? | quem ~2 atender`;
const adverb = form`já | também | agora`;
const clitic = form`lhe | lhes | te | se | me | nos`;
const yours = form`(o | a | os | as)? (seu | sua | seus | suas | teu | tua | teus | tuas)`;
const the = form`${yours} | (o | a)? (nosso | nossa) | o | a | os | as | esta | essa | essas | estas`;
const again = form`de novo | outra vez | novamente | duas vezes | (uma | pela) segunda vez | do (zero | início | começo) | desde o (início | começo)`;
const talk = form`conversa | histórico | contexto | chat | história | transcrição`;
const details = form`informação | informações | dados | detalhes | respostas`;
const matter = form`caso | problema | situação | solicitação | ${talk} | ${details}`;
const toCustomer = form`~3 (por (e mail | email | sms) | para ${yours} (e mail | email))`;
const toDesk = form`(para | pra | pro | ao | à | com) (# | ele | ela | eles | (${the} | um | uma | o? meu | a? minha)? ${role})`;

const tell = form`explicar | contar | dizer | falar | informar | descrever | fornecer | passar`;
const noNeed = form`(não | nem) (vai | vais | irá)? ((precisa | precisas | precisará | precisar | precise) de? | (terá | terás | tem | tens | ter | tenha) (que | de)
  | (será | é | ser | seja) (necessário | preciso) | (há | haverá) necessidade de) mais? | (não | ninguém) (vai | vão) ${clitic}? pedir (para | pra) você? | sem (ter (que | de) | precisar de? | (a)? necessidade de | que você precise)`;

const send = form`pass* | repass* | envi* | encaminh* | transfer* | transmit* | compartilh* | partilh* | mand*`;
const sent = form`(vou | vamos | irei | acabei de | estou a?) ${send} | passei | passo | passarei | repassei | enviei | enviarei | encaminhei | encaminho | encaminharei
  | encaminhamos | transferi | transmiti | compartilhei | partilhei | mandei`;
const holds = form`tem | terá | terão | (vai | vão | irá) (ter | receber | ver) | verá | verão | vê | (pode* | consegue*) ver | receberá | receberão | recebe | recebeu | receberam
  | leu | conhece* | (sabe | sabem | saberá) de? | (está | estão | estará) com | (tem | terá | terão | (vai | vão) ter) acesso (a | ao)?`;
const arrives = form`${adverb}? ((foi | foram | será | serão | (vai | vão) ser) ${send} | segue* | vai | vão | está | estão) junto?`;

const passedOn = [
  form`${sent} ((${the} | um | tudo | toda | todos | todas) (?! .? (chamada | ligação)) ~8 ${toDesk} | ${toDesk} ${the})`,
  form`(encaminhei | repassei | passei | transmiti) ${yours} ${details} (?! ${toCustomer})`,
  form`${desk} ${adverb}? ${holds} (${yours} | (${the} | um) (${matter} | resumo | número)) (?! chamada | ligação)`,
  form`(${matter} | resumo) ${arrives} ${toDesk}`,
  form`${noNeed} repetir`,
];

const context: Context = {
  contrast: form`mas | porém | embora | contudo | no entanto`,
  joiner: form`e | então | porque | pois | por isso | para que | assim (?! que)`,
  denial: form`(não | nunca | jamais | evite | evita | sem) (${clitic} | posso | podemos | consigo | deve | é | tenho | dá para | como){0,3}
    (promet* | garant* | assegur* | dig* | dizer | afirm* | informe | certeza | significa | acho | quer dizer | sei se)`,
  doubt: form`não (?! se preocup*) | nunca | nem | ninguém | se (?! preocup*) | caso (o | a | ele | ela | você) | quase | talvez | espero | nenhum* | (certifique se | garanta | verifique) de? que | (assim | logo | até) que | (pode ser | possível) que | quando`,
  purpose: form`para (que | você) | pra (que | você) | assim`,
  tag: form`, (tudo bem | pode ser | certo | ok | está bem)`,
  reservation: form`(?<! (não | ninguém) ~3) (pedirá | pedirão | perguntará | peça | peçam | pergunte | pedir | perguntar | confirmar | verificar | falta ${the})`,
};

const ask = form`pedirá | pedirão | perguntará | perguntarão | solicitará | confirmará | (talvez | (pode ser | possível) que) ~3 (peça | peçam | pergunte | perguntem)
  | (vai | vão | irá | irão | pode | podem | poderá | precisa* de? | terá (de | que)) (precisar de? | voltar a | ${clitic}){0,2} (pedir | perguntar | solicitar | confirmar | verificar | saber) ${clitic}?
  | (vai precisar | vão precisar | precisará | ainda precisa*) (?= de | do | da | dos | das)`;
const article = form`o | a | os | as | de | do | da | dos | das | pelo | pela`;
const verb = form`são | está | estão | foi | foram | será | serão | já | não | fica | ficam | segue | seguem`;

const mentions: Mentions = {
  verb,
  conjunction: form`(e | ou | nem) também?`,
  determiner: form`o | a | os | as | seu | sua | seus | suas | teu | tua`,
  listWord: form`(?! ${verb} | mas | porém | embora | então | porque | pois | para | sem | exceto | menos | se | ainda | só | vai | vão | pode* | tem | terá | pedir* | pergunt* | precis* | falta* | com | sobre | talvez) .`,
  frames: (object, rest) => ({
    toAsk: [
      form`${ask} (${again})? ${article}? ${object}`,
      form`(precisará | vai precisar | terá | vai ter) (de | que)? (repetir | ${tell}) ${article}? ${object}`,
      form`(não (tem | terá | terão | recebeu | receberam | (consegui | pude) ${send}) | falta | faltam) ${article}? ${object}`,
      form`${holds} ~8 ,? (exceto | salvo | menos | mas não) ${article}? ${object}`,
    ],
    passed: [
      form`(${desk} ${adverb}? | (?<! você) já) ${holds} (?! que | de) ${article}? ${object}`,
      form`${sent} (${toDesk})? ${article}? ${object} (?! ${toCustomer})`,
      form`(não ${clitic}? ${ask} (${again})? | ${noNeed} (repetir | (voltar a)? ${tell})) ${article}? ${object}`,
      form`@ ${rest} (?= ${verb}) ${arrives} ${toDesk}`,
    ],
  }),
};

export const portuguese: Language = { ideas, context, passedOn, mentions };
