/** A word for repeating or for everything, in one of the languages. */
const HINT =
  /r[eé]p[eéi]t|repeat|re-? ?expl|réexpl|re-?(tell|stat|hash|cap|ask)|again|twice|second time|\bonce\b|scratch|start over|left off|everything|nothing|anything|\ball\b|\b(full|fully|whole|entire|complete|every)\b|wiederhol|alles|\ball(e|en)\b|nochmal|noch einmal|erneut|gesamte|ganze|voll|tod[oa]|tudo|tou[ts]|compl[eèé]t|nada|rien|de n(ue|o)vo|otra vez|volver|recom|inteir|enter[oa]|enti[eè]r|intégral|ensemble|fois|vez|veces/i;

/** A quick test that rules out most texts, since judging whether one holds a blanket promise is slow. */
export const mayPromise = (text: string): boolean => HINT.test(text);
