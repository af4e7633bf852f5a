/** These agree whatever else the sentence asks for. */
const CLEAR_YES =
  /\b(?:yes|yep|yeah|lgtm|approved?|agreed?|proceed|go (?:ahead|for it|with it)|(?:do|ship|build|implement|follow|execute|apply) (?:it|that|(?:the|this|that|your) plan)|(?:looks|sounds|is|all) (?:good|fine|great|right))\b|👍|同意|批准|通过|执行/i;
/** These also open other sentences, such as "Start with another plan", so they agree only by themselves. */
const SHORT_YES =
  /\b(?:y|ok(?:ay)?|go(?: on)?|good|great|perfect|sure|fine|right|alright|start|continue|implement|execute|ja|oui|si|sim)\b|sí|да|はい|[好行是对]|可以|继续|开始/gi;
const FILLER =
  /\b(?:please|thanks|thank you|now|then|and|let['’]s|very|to me|work(?:ing)?|coding)\b|[的吧了啊很请]|谢谢/gi;
/** In the first sentence, these make an agreement a condition, a question or its opposite. */
const QUALIFIES =
  /\b(?:no|nope|not|never|cannot|dont|but|except|unless|if|once|after|before|first|however|though|why|what|how|back)\b|n['’]t\b|[?？吗不别没先但]/i;
const OBJECTS =
  /\b(?:wrong|wait|hold (?:on|off)|not yet|reject\w*|revise|rewrite|redo|rethink|hate|(?:scrap|drop|discard|forget|change|improve) (?:the|this|that|your) plan|start (?:over|again))\b|^\W*(?:but|no)\b|不对|不行|错了|等等|重写|重新/im;
const NO_OBJECTION = /\bno (?:problems?|objections?|changes?|concerns?|comments?)\b|没问题|不错/gi;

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
  const yes = sentences.findIndex((sentence) => CLEAR_YES.test(sentence) || isOnlyYes(sentence));
  return yes >= 0 && !QUALIFIES.test(sentences.slice(0, yes + 1).join(" ")) && !OBJECTS.test(sentences.join("\n"));
}
