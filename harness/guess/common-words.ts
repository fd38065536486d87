/** English words that say nothing about a person. None is a number, a month or a relative, or usual as a name. */
const COMMON = new Set(
  [
    'a an the this that these those some any all each other another same no not none nothing something anything',
    'i me my mine we us our you your it its they them their there here s t m d ll re ve',
    'am is are was were be been being have has had having does did don doesn didn isn wasn aren haven hasn couldn',
    'can cannot could would should must need needs want wants wanted like get got give gave make made take took',
    'and or but if because as than then also just only still again already yet very too now never ever',
    'of in on at to from for with without about by into out up off over back before after since until',
    'what which who when where why how yes yeah okay ok please thanks thank sorry hello hi bye right correct wrong sure',
    'help speak talk tell told say said ask call called calling know think see check send sent put through go ahead',
    'someone somebody person human agent name number order account address problem question wait change cancel',
  ].flatMap((line) => line.split(' ')),
);

export const isCommonWord = (word: string): boolean => COMMON.has(word);
