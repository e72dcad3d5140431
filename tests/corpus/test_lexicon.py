import numpy as np
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from tests.tiny import tiny_texts
from wtc_core.corpus.lexicon import Lexicon
from wtc_core.words.index import WordIndex


def test_the_weights_are_scikit_learns():
    words = WordIndex.build(tiny_texts()[0], "en")
    rows = np.arange(len(words))
    lexicon = Lexicon.fit(words, rows)
    counts = words.counts[:, [words.ids[term] for term in lexicon.terms]].toarray()
    expected = normalize(TfidfTransformer(sublinear_tf=True).fit_transform(counts) @ lexicon.components)
    assert np.allclose(lexicon.transform(words, rows), expected, atol=1e-5)
