"""Words by which a draft tells subjects from the rest, and names them."""


def _listed(words: str) -> tuple[str, ...]:
    return tuple(word.replace("_", " ") for word in words.split())


FILLER = _listed(
    """however although though whereas therefore otherwise anyway also even still yet already always never ever often
    sometimes usually again once twice now today yesterday tomorrow soon later ago really quite rather pretty fairly
    extremely absolutely totally completely definitely certainly actually basically simply especially particularly
    generally general overall highly truly exactly almost nearly enough much many more most less least lot lots bit
    little few several other others another same own else every everything everyone everybody anything anyone anybody
    something someone somebody nothing none nobody one ones two three four five six seven eight nine ten first second
    third last next whole thing things stuff way ways kind sort yes yeah ok okay oh please hello hi dear regards etc
    maybe perhaps probably possibly possible whatever whatsoever whether either neither nor since until till unless
    without within between through throughout during against around across along among upon onto off out up down away
    back under above below per via regarding like well cannot cant dont didnt doesnt wont isnt wasnt get gets got
    getting gotten go goes going went gone come comes came coming make makes made making take takes took taken taking
    give gives gave given giving put say says said saying tell tells told think thinks thought know knows knew see sees
    saw seen seem seems seemed want wants wanted need needs needed try tries tried trying let keep keeps kept done look
    looks looked looking feel feels felt find found use uses used using myself yourself itself themselves ourselves
    only far sure able unable people person day days year years week weeks month months unfortunately hopefully
    honestly obviously apparently currently recently finally immediately instead despite except besides plus super
    believe guess mean means happen happens happened become became whilst somewhat slightly mostly mainly anymore
    anywhere everywhere somewhere elsewhere whenever due fact example lol uh um monday tuesday wednesday thursday friday
    saturday sunday january february march april june july august september october november december
    jan feb aug sept oct nov dec inc ltd corp million billion percent topic"""
)
# The encoder finds most translations of the English words. These are common ones that it misses.
OTHER_FILLER = {
    "de": _listed(
        """immer wieder bereits zwar jedoch allerdings wohl eher ganz etwa damit dafür dabei davon darauf daher deshalb
        sondern sowie selbst nun jetzt heute gerade bisher einmal mal mehr weniger viel viele wenig andere anderen
        weitere weiter einfach wirklich leider natürlich eigentlich ebenfalls laut gegen zwischen während ab je gibt
        geht gehen kommt kommen machen macht gemacht sagt sagte sagen heißt sei seien will wollen sollen müssen lassen
        jahr jahre jahren tag tage zwei drei neue neuen seinen seinem ihren ihrem diesem diesen deren dies rund
        erste ersten zweite zweiten dritte letzte letzten jüngste beide beiden damals zuvor kurz dürfte"""
    ),
    "es": _listed(
        """siempre nunca nada algo todo toda todos todas mucho mucha muchos muchas poco bastante demasiado bien vez
        veces ahora antes después luego aquí allí mismo misma cada hacer hace hizo ir dar decir ver tuvimos tuve tienes
        estuvimos fuimos día días año años dos cosa cosas verdad duda embargo además realmente super súper gran
        gente persona personas"""
    ),
    "fr": _listed(
        """toujours jamais rien tout toute tous toutes beaucoup peu assez trop bien fois encore déjà aussi alors donc
        même chaque faire fait dire dit voir aller jour jours an ans deux chose choses vraiment cependant après avant"""
    ),
    "it": _listed(
        """sempre mai niente nulla tutto tutti molto poco troppo bene volta volte ancora già ora poi quindi stesso ogni
        fare fatto dire giorno giorni anno anni due cosa cose davvero veramente però dopo prima"""
    ),
    "pt": _listed(
        """sempre nunca nada tudo todo todos muito pouco bastante bem vez vezes ainda já agora depois antes mesmo cada
        fazer faz dizer dia dias ano anos dois coisa coisas realmente porém"""
    ),
    "nl": _listed(
        """altijd nooit niets iets veel weinig meer minder keer weer nu toch echt gewoon even zelf elke doen gaan gaat
        komen maken dag dagen jaar twee ding dingen echter helaas"""
    ),
    "tr": _listed(
        """var yok değil hiç hep hem ya yada yani şey bile dahi ancak fakat sadece zaten biraz az fazla gayet oldukça
        gerçekten kesinlikle sonra önce hemen hala kadar göre rağmen olarak olan oldu olur olması olduğu olsun ettim
        ettik eder ederim ediyorum etmem etmiyorum aldım aldık geldi gün iki kere defa cok tam öyle böyle benim bana"""
    ),
    "zh": _listed(
        """没有 不是 就是 还是 但是 而且 所以 因为 如果 虽然 或者 不过 然后 其实 可能 可以 应该 已经 现在 时候 什么
        怎么 这么 那么 这样 那样 这些 那些 这种 那种 一些 一下 一样 一般 一点 有点 有些 很多 非常 比较 真的 确实
        觉得 感觉 知道 自己 个人 东西 其他 另外 的话 基本 直接 估计 差不多 出来 起来 只有 只是 不要 不会 不能
        不知道 我是 我的 不太 起码 以前 之前 必须 一定 明显 哪个"""
    ),
}
PRAISE = _listed(
    """good great excellent brilliant amazing fantastic wonderful perfect superb awesome fabulous outstanding best nice
    love loved lovely exceptional fine happy pleased satisfied thanks thank grateful impressed enjoyed delighted cool
    terrific perfectly satisfactory positive liked"""
)
COMPLAINT = _listed(
    """bad poor terrible awful horrible worst worse rubbish useless disappointed disappointing unacceptable dreadful
    appalling disgusting unhappy dissatisfied frustrating frustrated annoying pointless ridiculous sucks crap hate"""
)
# What stands in for words that were removed or could not be read.
MARKS = _listed("redacted removed_name anonymised anonymized withheld unreadable illegible inaudible unintelligible")

TITLES = _listed("dr mr mrs ms prof herr sr sra señor mme monsieur madame dott")
ROLES = _listed("doctor nurse sister miss professor officer president frau señora doña")
NAMES = _listed(
    """john david michael james peter paul tom steve chris andrew daniel sarah emma mary lisa karen laura julie
    anna susan helen rachel kate jose maria carlos mohammed ahmed fatima ali priya raj wei yuki ivan olga hans pierre
    giovanni mehmet smith jones williams johnson wilson taylor patel khan garcia müller nguyen kowalski murphy
    obama clinton biden putin merkel"""
)
# What lies near a person's name and is none.
NOT_NAMES = _listed(
    """man woman lady boy girl child son daughter mother father wife friend doctor nurse driver teacher manager
    name london paris america china germany iraq texas city river hotel google amazon apple microsoft ford christian
    church music football muslim islamic jewish indian italian spanish french russian israel iran
    mexico africa madrid california hilton marriott samsung toyota facebook iphone bank company government party team
    hospital street christmas"""
)

DETERMINERS = _listed(
    """the a an my our your their his her its no of der die das den dem des ein eine einen einem einer el la los las un
    una del le les une du il gli della os um uma het een"""
)
# An English word that often follows one of these is an adjective or a verb.
NOT_BEFORE_NOUNS = _listed("very so too quite really extremely be is was were are am i we they will can would not")
UNCOUNTABLE = _listed("service staff time care food work support health change wine decor crew team good")
# What can stand inside a name, as in "value for money".
LINKS = _listed("of for to in on de del en du di da do für zu van voor")
AND = {
    "en": " and ",
    "de": " und ",
    "es": " y ",
    "fr": " et ",
    "pt": " e ",
    "it": " e ",
    "nl": " en ",
    "tr": " ve ",
    "ru": " и ",
    "zh": "和",
    "ja": "と",
}

# In English, a class of adjectives or verbs is named by the nearest of these: "fast" and "slow" are about speed.
QUALITIES = _listed(
    """Speed Price Size Noise Cleanliness Comfort Convenience Ease_of_use Friendliness Helpfulness Politeness Kindness
    Rudeness Professionalism Efficiency Reliability Accuracy Clarity Honesty Fairness Safety Listening Explanations
    Reassurance Knowledge Communication Waiting Delays Cancellations Recommendations Improvements Taste Freshness
    Temperature Appearance Location Availability Damage Difficulty Usefulness Flexibility Anxiety"""
)
# The themes that an English draft can have, and what each is about.
HEADINGS = {
    heading: _listed(words)
    for heading, words in {
        "Staff and service": "staff employees team crew manager service friendly helpful polite rude kind professional "
        "support attitude caring pleasant respect receptionist waiter",
        "Communication": "communication information explained listening questions advice phone call email chat message "
        "contact reply",
        "Time and availability": "waiting time delay late fast slow quick queue appointment booking schedule cancelled "
        "efficient",
        "Prices and payment": "price cost expensive cheap value fees discount voucher refund payment bill card money",
        "Money and finance": "bank loan insurance investing stocks savings salary currency transfer debt mortgage",
        "Products and shopping": "product quality items shopping store buy order delivery shipping package returns "
        "brand clothes size",
        "Technology": "app website software device computer internet update error crash search download "
        "easy_to_use navigate user_friendly features files",
        "Accounts and privacy": "account login password pin verification privacy personal_data permission hacked "
        "security tracking access",
        "Places": "location city country street neighbourhood centre beach sights London New_York Paris Asia Africa",
        "Travel and transport": "travel trip transport flight airport luggage train bus taxi car driver parking walk",
        "Rooms and facilities": "room bed bathroom building hotel facilities equipment furniture decor clean dirty "
        "noise temperature pool atmosphere lobby view seating",
        "Food and drink": "food meal breakfast restaurant menu taste meat fish salad pizza dessert drinks wine coffee "
        "cuisine portions",
        "Health and care": "health care hospital ward doctor nurse patient treatment medication diagnosis pain therapy "
        "ambulance disease infection",
        "Problems and improvements": "problem issue fault complaint difficult improvement change better suggestion",
        "Feelings": "feelings worry concern stress calm reassured trust fear anger sadness joy",
        "Education": "education school teacher student course lesson exam training university",
        "Work and business": "work job colleagues workload management company business industry profit executive",
        "The economy": "economy unemployment jobs taxes budget deficit inflation recession stock_market oil_prices "
        "bailout wages",
        "Government and politics": "government politics election president party congress minister policy corruption",
        "Law and crime": "law court crime police trial prison drugs guns fraud",
        "War and world affairs": "war military troops terrorism bomb weapons national_security foreign_policy peace",
        "Family and society": "family children parents elderly community poverty housing immigration race religion "
        "rights morals abortion welfare",
        "Science and environment": "science research space environment climate energy pollution weather animals plants",
        "Sport and leisure": "sport football baseball match league coach athlete exercise games activities hobby",
        "Arts and media": "film actor story music album book art television news photos",
    }.items()
}
