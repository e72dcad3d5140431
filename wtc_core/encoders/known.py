"""The presets' encoders, at the commits that were measured. A later commit on the hub changes nobody's labels."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Known:
    commit: str
    weights: str | None = None  # their digest, by which a copy is recognised whatever its folder is called
    pooling: str = "mean"
    prefix: str = ""


KNOWN = {
    "intfloat/e5-small-v2": Known(
        "ffb93f3bd4047442299a41ebb6fa998a38507c52",
        "b396c1a32a3ed3df660ef5030113c6ebae8e2775ace0868a66d1f342479539a4",
        prefix="query: ",
    ),
    "sentence-transformers/all-MiniLM-L6-v2": Known(
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
        "6fceb34132ad726946adc26b588445bcb11811d1a28d8a42a03a6dccf63c1369",
    ),
    "ibm-granite/granite-embedding-107m-multilingual": Known(
        "d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
        "0980fca6716a60ae15bdeb9c2ecbcf45bd3650b96028cab7984ff61170c51094",
        pooling="cls",
    ),
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": Known(
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        "a80739b2281d7292681ee159474dbc47fe995079aea412b2f3c445dbab278146",
    ),
    "google-bert/bert-base-uncased": Known("86b5e0934494bd15c9632b12f734a8a67f723594"),
    "google-bert/bert-base-multilingual-cased": Known("3f076fdb1ab68d5b2880cb87a0886f315b8146f8"),
}


def recognise(revision: str) -> Known | None:
    return next((known for known in KNOWN.values() if revision in (known.commit, known.weights)), None)
