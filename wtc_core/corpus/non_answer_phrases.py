"""The ways of saying nothing, by language. Letter case, accents, apostrophes and signs do not matter.

A phrase is here only if it names no subject and passes no judgement: "no complaints" and "ok" are answers.
"""

from itertools import product


def _list(phrases: str) -> list[str]:
    return [phrase.strip() for phrase in phrases.split(",") if phrase.strip()]


def _each(*parts: str) -> list[str]:
    """Every phrase that takes one entry from each list."""
    return [" ".join(choice) for choice in product(*map(_list, parts))]


_ENGLISH = [
    *_list(
        """n a, na, nan, null, nil, nill, none, no, nope, nah, nothing, nothin, nowt, naught, zero, zilch, blank,
        empty response, left blank, idk, dk, dunno, unsure, not sure, not really sure, not too sure, unknown,
        no idea, no ideas, no clue, who knows,
        no opinion, no thoughts, not applicable, non applicable, does not apply, doesnt apply, not relevant,
        not really, not a thing, not much, not a lot, not at all, not at the moment, not at this time, not now,
        not right now, not at present, not that i can think of, not that i know of, not answered, unanswered,
        not stated, not specified, not provided, not given, skip, skipped, rf, see above, as above, same as above,
        see previous, see previous answer, ditto, hard to say, asdf, asdfg, asdfgh, asdfghjkl, qwerty, blah"""
    ),
    *_each("no, no further, no other, no more, no additional", "comment, comments, answer, remarks, suggestions"),
    *_each("no", "response given, answer given, comment given, comment left, feedback given, suggestion"),
    *_each(
        "dont, do not, donot, doesnt, does not, dont really, do not really", "know, know of any, have any, have one"
    ),
    *_each(
        "dont, do not", "have a clue, think so, remember, have anything to add, have anything to say, have an opinion"
    ),
    *_each("cant, cannot, can not, couldnt, could not", "think of anything, think of any, think of one, say"),
    *_each("cant, cannot, can not", "think, remember, recall"),
    *_each("did not, didnt, refused to, refuse to, declined to, decline to, prefer not to", "answer, say, comment"),
    *_each("rather not, would rather not, id rather not", "answer, say"),
    *_each("nothing, nothing else, nothing more, nothing further, not much", "to add, to say, to report, to mention"),
    *_each("nothing, none", "comes to mind, come to mind, springs to mind, i can think of, that i can think of"),
]

# For each language: the phrases, and the words that may stand around them without adding anything.
PHRASES: dict[str, tuple[list[str], list[str]]] = {
    "en": (
        _ENGLISH,
        _list(
            """i, im, i am, have, ive, there is, theres, really, honestly, absolutely, just, sorry, thanks,
            thank you, else, more, further, much, at all, yet, right now, for now, for me, at the moment, at present,
            at this time, in particular, specific, particularly, so far, um, hmm, well, lol"""
        ),
    ),
    "de": (
        _list(
            """nein, nichts, nix, nö, keine, keins, keiner, keine ahnung, keine angabe, keine angaben, k a,
            keine antwort, kein kommentar, keine anmerkung, keine anmerkungen, keine meinung, weiß nicht,
            weiß ich nicht, weiß es nicht, entfällt, nicht zutreffend, trifft nicht zu, fällt mir nichts ein,
            mir fällt nichts ein, nichts hinzuzufügen, nichts zu sagen, siehe oben, s o"""
        ),
        _list("ich, habe, leider, eigentlich, gar, danke, weiter, sonst, momentan, besonderes"),
    ),
    "fr": (
        _list(
            """non, rien, r a s, néant, aucun, aucune, aucune idée, aucun commentaire, aucune remarque, sans objet,
            sans avis, sans opinion, sans commentaire, sans commentaires, pas de commentaire, pas de commentaires,
            pas davis, pas de réponse, ne sais pas, ne sait pas, sais pas, jsp, nsp, rien à signaler, rien à dire,
            rien à ajouter, non concerné, non applicable, pas vraiment, voir ci dessus"""
        ),
        _list("je, merci, du tout, vraiment, de plus, de particulier, de spécial, pour linstant, pour le moment"),
    ),
    "es": (
        _list(
            """no, nada, ninguno, ninguna, no sé, no lo sé, no sabe, no contesta, ns nc, ni idea, no aplica,
            no procede, sin comentarios, sin comentario, ningún comentario, sin respuesta, sin opinión,
            no tengo comentarios, no tengo idea, nada que añadir, nada que agregar, nada que decir,
            nada que comentar, no se me ocurre nada"""
        ),
        _list("yo, pues, gracias, más, la verdad, por ahora, por el momento, en particular, en especial"),
    ),
    "pt": (
        _list(
            """não, nada, nenhum, nenhuma, não sei, sei lá, não sabe, não respondeu, não se aplica, não tenho,
            sem comentários, sem comentário, nenhum comentário, sem resposta, sem opinião, nada a declarar,
            nada a acrescentar, nada a dizer, não faço ideia"""
        ),
        _list("eu, obrigado, obrigada, mais, no momento, por enquanto, em especial"),
    ),
    "it": (
        _list(
            """no, niente, nulla, nessuno, nessuna, non so, non lo so, non saprei, boh, nessun commento,
            nessuna risposta, nessuna idea, non applicabile, niente da aggiungere, nulla da aggiungere,
            niente da dire, nulla da dire, niente da segnalare, nulla da segnalare"""
        ),
        _list("io, grazie, altro, al momento, per ora, in particolare"),
    ),
    "nl": (
        _list(
            """nee, neen, niets, niks, geen, nvt, n v t, niet van toepassing, geen idee, geen mening, geen antwoord,
            geen commentaar, geen opmerkingen, weet niet, weet ik niet, weet het niet, zie boven"""
        ),
        _list("ik, eigenlijk, bedankt, verder, helemaal"),
    ),
    "sv": (_list("nej, inget, inga, ingenting, vet ej, vet inte, ingen aning, ingen kommentar"), _list("jag, tack")),
    "da": (_list("nej, intet, ingen, ingenting, ved ikke, ingen kommentarer"), _list("jeg, tak")),
    "no": (_list("nei, ingen, ingenting, vet ikke, ingen kommentar, ikke aktuelt"), _list("jeg, takk")),
    "fi": (_list("ei mitään, en tiedä, en osaa sanoa, ei kommentteja, ei kommentoitavaa"), _list("kiitos")),
    "pl": (
        _list("nie wiem, brak uwag, brak zdania, nie mam uwag, nie mam zdania, nie dotyczy"),
        _list("dziękuję, raczej"),
    ),
    "cs": (_list("nevím, žádné, bez komentáře, nic mě nenapadá"), _list("děkuji, asi")),
    "hu": (_list("nem, semmi, nincs, nem tudom, nincs megjegyzés"), _list("köszönöm")),
    "ro": (_list("nimic, nu știu, fără comentarii, nu este cazul"), _list("mulțumesc")),
    "el": (_list("όχι, τίποτα, κανένα, δεν ξέρω, δεν γνωρίζω, κανένα σχόλιο"), _list("ευχαριστώ")),
    "tr": (
        _list("yok, hayır, hiçbir şey, hiçbiri, bilmiyorum, fikrim yok, yorum yok, yorumum yok, cevap yok"),
        _list("teşekkürler"),
    ),
    "ru": (
        _list(
            """нет, ничего, не знаю, хз, без комментариев, нет комментариев, нет ответа, затрудняюсь ответить,
            нечего добавить, нечего сказать, понятия не имею"""
        ),
        _list("я, спасибо, пока, больше"),
    ),
    "uk": (_list("ні, нічого, немає, не знаю, без коментарів, важко відповісти"), _list("я, дякую")),
    "ar": (
        _list("لا, لا شيء, لا شي, لاشيء, لا يوجد, لايوجد, لا أعرف, لا أعلم, لا أدري, لا تعليق, بدون تعليق, لا ينطبق"),
        _list("شكرا"),
    ),
    "fa": (_list("نه, خیر, هیچ, هیچی, ندارم, نمیدانم, نمی دانم, نمیدونم, نظری ندارم"), _list("ممنون")),
    "he": (_list("לא, אין, כלום, שום דבר, לא יודע, לא יודעת, אין תגובה, אין הערות, לא רלוונטי"), _list("אני, תודה")),
    "hi": (
        _list("नहीं, कुछ नहीं, कुछ भी नहीं, कोई नहीं, पता नहीं, नहीं पता, कोई टिप्पणी नहीं, kuch nahi, pata nahi"),
        _list("मुझे, धन्यवाद"),
    ),
    "id": (_list("tidak, tidak ada, tidak tahu, tidak tau, gak ada, gak tau, tiada"), _list("saya, terima kasih")),
    "vi": (_list("không, không có, không có gì, không biết, không ý kiến, không có ý kiến"), _list("tôi, cảm ơn")),
    "th": (_list("ไม่, ไม่มี, ไม่รู้, ไม่ทราบ, ไม่มีความคิดเห็น, ไม่มีความเห็น"), _list("ครับ, ค่ะ, คะ")),
    "zh": (
        _list(
            """无, 無, 没, 沒, 没有, 沒有, 暂无, 暫無, 不知道, 不清楚, 不适用, 不適用, 没意见, 沒意見, 无意见, 無意見,
            没有意见, 沒有意見, 没什么, 沒什麼, 无可奉告, 不予置评, 想不到, 同上"""
        ),
        _list("我, 了, 谢谢, 謝謝, 暂时, 暫時"),
    ),
    "ja": (
        _list(
            """なし, 無し, ない, 無い, ありません, ございません, いいえ, わからない, 分からない, わかりません,
            分かりません, 不明, 無回答, ノーコメント, 該当なし, 思いつかない, 思いつきません, 同上"""
        ),
        _list("特に, とくに, 別に, 何も, です"),
    ),
    "ko": (
        _list(
            "없음, 없다, 없어요, 없습니다, 아니요, 모름, 몰라요, 모르겠다, 모르겠어요, 모르겠습니다, 해당 없음, 무응답"
        ),
        _list("잘, 딱히, 특별히, 의견"),
    ),
}

# These are real answers in another language, so they count only in texts of their own.
ONLY_AT_HOME = {
    "es": _list("nose"),
    "fr": _list("ras"),
    "de": _list("ka"),
    "pl": _list("nic, nie, brak"),
    "cs": _list("nic, ne"),
    "fi": _list("ei, eos"),
    "ro": _list("nu"),
}
