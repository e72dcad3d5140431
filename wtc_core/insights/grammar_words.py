"""Articles, pronouns, prepositions and auxiliaries: words that say nothing of a text's subject.

No word with a meaning of its own belongs here. In other languages, grammar words are kept out only by being
as common in one class as in the rest.
"""

from wtc_core.words.segment import fold

_BY_LANGUAGE = {
    "en": """
        a an the this that these those i me my mine we us our you your he him his she her it its
        they them their who whom whose which what when where why how am is are was were be been
        being do does did have has had having will would shall should can could may might must and
        or but if so as than then because while of to in on at by for with from into about over
        after before there here not no very too also just all any some each both such ve ll re im
        ive don didn doesn isn wasn weren haven hasn couldn wouldn""",
    "de": """
        der die das den dem des ein eine einen einem einer eines ich du er sie es wir ihr mich mir
        uns sich ihm ihn ihnen mein meine sein seine seiner ihre ihrer diese dieser dieses ist sind
        war waren sei hat habe haben hatte wird werden wurde wurden kann können soll und oder aber
        dass wenn als wie weil von vom zu zum zur in im an am auf aus bei beim mit nach für über um
        vor durch nicht auch noch nur sehr so man was""",
    "es": """
        el la los las un una unos unas lo al del yo me mi mis tu te se su sus nos le les este esta
        esto es son era eran fue está están estaba ha han he hay había y e o pero que si como cuando
        porque de a en con por para sin sobre no muy más ya todo también""",
    "fr": """
        le la les un une des du de au aux je tu il elle on nous vous ils elles me se ce cet cette
        ces mon ma mes son sa ses notre votre leur est sont était été ai a ont avons et ou mais que
        qu qui si à en dans sur pour par avec ne pas très plus""",
    "tr": """
        bir bu şu o ben sen biz siz onlar ve veya ama ile için gibi de da ki mi mı mu mü ne çok daha
        en her""",
    "ar": """
        في من إلى على عن مع هذا هذه ذلك التي الذي أن إن أو ثم لا ما لم لن قد كان كانت هو هي هم أنا
        نحن كل جدا""",
    "hi": """
        का की के को में से पर ने और या है हैं था थी थे हो यह वह ये वे इस उस मैं हम आप एक भी ही तो कि
        नहीं बहुत लिए""",
    "zh": """
        的 了 是 在 和 与 我 你 他 她 它 我们 你们 他们 这 那 这个 那个 也 都 就 很 不 把 被 吗 呢 吧 啊
        着 一个""",
}
# What is left of links and HTML once they are split into words.
_MARKUP = "http https www com br amp quot lt gt href nbsp"


def grammar_words(language: str) -> set[str]:
    return {fold(word, language) for word in f"{_BY_LANGUAGE.get(language, '')} {_MARKUP}".split()}
