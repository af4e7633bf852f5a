/** These agree whatever else the sentence asks for, if they open one of its clauses. */
const CLEAR_YES =
  /(?:yes|yep|yeah|lgtm|approved?|agreed?|proceed|go (?:ahead|for it|with it)|get started|(?:do|ship|build|implement|follow|execute|apply) (?:it|th(?:is|at)|(?:the|your) plan)|(?:looks|sounds|is|all) (?:good|fine|great|right))\b|👍|同意|批准|执行|按.{0,4}计划|就这[么样]/;
/** These also open other sentences, such as "Start with another plan", so they agree only by themselves. */
const SHORT_YES =
  /\b(?:y|ok(?:ay)?|go(?: on)?|good|great|perfect|sure|fine|right|alright|start|continue|implement|execute|ja|oui|si|sim)\b|sí|да|はい|[好行是对]|可以|通过|继续|开始/gi;
const FILLER =
  /\b(?:please|thanks|thank you|now|then|and|let['’]s|very|to me|work(?:ing)?|coding|i|it|th(?:e|is|at)|plan|you (?:can|may))\b|[我的吧了啊很请]|谢谢/gi;
const OPENS_WITH_YES = new RegExp(
  `(?:^|[,，;:—])[\\s*]*(?:(?:${SHORT_YES.source}|${FILLER.source})\\s*){0,6}(?:${CLEAR_YES.source})`,
  "i",
);
/** Up to the end of the sentence that agrees, these make it a condition, a question or its opposite. */
const QUALIFIES =
  /\b(?:no|nope|not|never|cannot|dont|stop|but|except|unless|if|once|after|before|first|however|though|why|what|how|back)\b|n['’]t\b|[?？吗不别没先但]/i;
/** These take an agreement back, wherever they stand. */
const OBJECTS =
  /\b(?:wrong|wait|hold (?:on|off)|not yet|reject\w*|re(?:vise|write|do|think|work)|hate|instead|differently|good start|(?:scrap|drop|discard|forget|change|improve) (?:the|this|that|your) plan|start (?:over|again))\b|^\W*(?:but|no|actually)\b|不对|不行|错了|等等|重写|重新|改.{0,3}计划/im;
const NO_OBJECTION = /\bno (?:problems?|objections?|changes?|concerns?|comments?|need|worries)\b|没问题|不错/gi;

function isOnlyYes(sentence: string): boolean {
  const rest = sentence.replace(SHORT_YES, "");
  return rest !== sentence && !/[\p{L}\p{N}]/u.test(rest.replace(FILLER, ""));
}

/** Whether a prompt is a clear yes. In doubt it is not, and the agent asks again. */
export function agrees(prompt: string): boolean {
  const text = prompt
    .slice(0, 4000)
    .replace(/\S+\.md\b/g, "it")
    .replace(NO_OBJECTION, "ok");
  const sentences = text.trim().split(/(?<=[.!?])\s+|(?<=[。！？])|\s*\n\s*/);
  const yes = sentences.findIndex((sentence) => OPENS_WITH_YES.test(sentence) || isOnlyYes(sentence));
  return yes >= 0 && !QUALIFIES.test(sentences.slice(0, yes + 1).join(" ")) && !OBJECTS.test(sentences.join("\n"));
}
