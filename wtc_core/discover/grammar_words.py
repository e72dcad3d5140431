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
        ive don didn doesn isn wasn weren haven hasn couldn wouldn don't didn't doesn't isn't wasn't
        weren't aren't ain't haven't hasn't hadn't can't couldn't won't wouldn't shan't shouldn't mustn't""",
    "de": """
        der die das den dem des ein eine einen einem einer eines ich du er sie es wir ihr mich mir uns
        sich ihm ihn ihnen mein meine meinen meinem meiner unser unsere sein seine seiner ihre ihrer
        diese dieser dieses bin ist sind war waren wäre sei hat habe haben hatte hatten hätte wird
        werden wurde wurden würde kann können konnte muss soll sollte und oder aber dass da denn doch
        wenn ob als wie weil wo von vom zu zum zur in im ins an am auf aus bei beim mit ohne nach für
        über unter um vor bis seit durch nicht kein keine auch noch nur schon sehr so dann hier dort man
        was alle alles etwas""",
    "es": """
        el la los las un una uno unos unas lo al del yo él ella ellos ellas nosotros usted ustedes me mi
        mí mis tu tus te se su sus nos le les nuestro nuestra nuestros nuestras este esta esto estos
        estas ese esa eso esos esas otro otra otros otras ser es son soy somos era eran fue fueron sea
        sido sería estar está están estan estoy estamos estaba estaban estuvo estuve haber ha han he
        hemos hay había habia hubo tener tiene tienen tengo tenía tenia tenían puede pueden puedes poder
        podría debería deberían y e o u ni pero que qué si sí como cómo cuando donde cual quien porque
        aunque pues así de a en con por para sin sobre entre desde hasta hacia durante no muy más mas
        menos tan tanto ya aún solo sólo también tambien además aquí allí ahí todo toda todos todas cada
        algo algún alguna algunos algunas mucho mucha muchos muchas poco bastante demasiado
        varios varias cualquier fui""",
    "fr": """
        le la les un une des du de au aux je tu il elle on nous vous ils elles me moi te se lui ce cet
        cette ces cela ça mon ma mes son sa ses notre nos votre vos leur leurs être suis est sommes sont
        était étaient été avoir ai a ont avons avez avait eu peut c'est c'était j'ai n'est n'a n'y qu'il
        qu'on d'un d'une et ou mais donc car que qu qui dont où quand comme si à en y dans sur sous pour
        par avec sans chez entre depuis ne pas très trop plus aussi tout tous toute toutes chaque""",
    "pt": """
        o a os as um uma uns umas ao aos à às do da dos das no na nos nas num numa pelo pela eu ele ela
        eles elas nós você me se lhe meu minha meus minhas seu sua seus suas nosso nossa este esta isto
        esse essa isso ser é são era foi foram estar está estão estou estava ter tem têm tenho tinha há
        pode e ou mas nem que como quando onde porque pois de em com por para pra sem sobre entre até
        não muito muita mais já só também todo toda todos todas tudo cada""",
    "it": """
        il lo la i gli le un uno una del dello della dei degli delle al allo alla ai agli alle dal dalla
        nel nella nei nelle sul sulla io lui lei noi voi loro mi ti ci vi si ne mio mia suo sua nostro
        nostra questo questa questi queste quello quella essere è sono siamo era erano stato stata stati
        avere ho ha abbiamo hanno aveva può c'è e ed o ma però che chi cui se come quando dove perché di
        a ad da in con su per tra fra senza non molto più già solo anche tutto tutta tutti tutte ogni""",
    "nl": """
        de het een ik je jij u hij zij ze wij we me mij ons hem hen zich mijn onze uw hun dit dat deze
        die ben is zijn was waren heb heeft hebben had hadden wordt worden werd kan kunnen kon moet zal
        zou en of maar als dan omdat want wat wie waar hoe van te in op aan bij met voor naar uit om
        over door tot zonder er hier daar niet geen ook nog al wel zeer erg heel zo alle alles""",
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
