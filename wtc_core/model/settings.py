"""All that decides a training run besides the texts and the words. A preset is one value of it."""

import math
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from wtc_core.encoders.spec import EncoderSpec
from wtc_core.errors import WTCError
from wtc_core.labels.sentiment import ASKED_FOR

_E5_SMALL = EncoderSpec("intfloat/e5-small-v2", 256)
_MINILM = EncoderSpec("sentence-transformers/all-MiniLM-L6-v2", 128)
_GRANITE = EncoderSpec("ibm-granite/granite-embedding-107m-multilingual", 256)
_MULTILINGUAL_MINILM = EncoderSpec("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", 128)
_BERT = EncoderSpec("google-bert/bert-base-uncased", 512, keep_end=False)
_MULTILINGUAL_BERT = replace(_BERT, name="google-bert/bert-base-multilingual-cased")


@dataclass(frozen=True)
class Settings:
    """docs/api.md explains each field."""

    preset: str = "default"
    seed: int = 0
    other: str | None = None
    strictness: float = 0.5
    multi_label: bool = False
    sentiment: bool = False
    asks_for: str | None = None

    encoders: tuple[EncoderSpec, ...] = (_E5_SMALL, _MINILM)
    multilingual_encoders: tuple[EncoderSpec, ...] = (_GRANITE, _MULTILINGUAL_MINILM)
    fine_tune: bool = False
    encoder_learning_rate: float = 2e-5
    fine_tune_batch_size: int = 32

    start_from_meaning: bool = True
    most_texts: int | None = 10_000
    pretrain_epochs: int = 1
    epochs: int = 3
    steps_per_epoch: int | None = 15
    batch_size: int = 256
    learning_rate: float = 1e-2
    cool_down: bool = True
    rho_start: float = 0.05
    rho_end: float = 0.3
    even_classes: bool = False
    pull_per_class: bool = False
    pairs_per_text: int = 1
    eta: float = 100.0
    gamma: float = 30.0

    def __post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            value = getattr(self, name)
            if value is not None and not (math.isfinite(value) and least <= value <= most):
                raise WTCError(f"“{name}” must be between {least} and {most:,}, not {value}.")
        if self.asks_for not in (None, *ASKED_FOR):
            raise WTCError(f"A question can ask for {' or '.join(ASKED_FOR)}, not “{self.asks_for}”.")

    @property
    def reads_passages(self) -> bool:
        """Whether labels come from a text's passages."""
        return self.multi_label and self.start_from_meaning

    @property
    def pools_passages(self) -> bool:
        """Whether a text's vector is the mean of its passages', which spares reading it a second time, whole."""
        return self.reads_passages and not self.fine_tune

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> "Settings":
        specs: dict[str, Any] = {
            name: tuple(EncoderSpec(**spec) for spec in saved[name]) for name in ("encoders", "multilingual_encoders")
        }
        return cls(**saved | specs)


_RANGES = {
    "seed": (0, 2**32 - 1),
    "strictness": (0, 1),
    "most_texts": (2, 10**9),
    "pretrain_epochs": (0, 10**5),
    "epochs": (0, 10**5),
    "steps_per_epoch": (1, 10**6),
    "batch_size": (1, 10**6),
    "fine_tune_batch_size": (1, 10**6),
    "learning_rate": (0, 1),
    "encoder_learning_rate": (0, 1),
    "rho_start": (0, 1),
    "rho_end": (0, 1),
    "eta": (0, 10**6),
    "gamma": (0.1, 30),  # beyond this exp(-2 gamma) leaves float32 too little room
}

_PAPER_STATIC = Settings(
    preset="paper-static",
    encoders=(_BERT,),
    multilingual_encoders=(_MULTILINGUAL_BERT,),
    start_from_meaning=False,
    most_texts=None,
    steps_per_epoch=None,
    pretrain_epochs=5,
    epochs=20,
    learning_rate=1e-3,
    rho_end=0.99,
    even_classes=True,
    pull_per_class=True,
    pairs_per_text=4,
    cool_down=False,
    eta=1.0,
    gamma=10.0,
)

PRESETS = {
    settings.preset: settings
    for settings in (
        Settings(),
        _PAPER_STATIC,
        replace(
            _PAPER_STATIC,
            preset="paper-finetuned",
            encoders=(replace(_BERT, max_tokens=200),),
            multilingual_encoders=(replace(_MULTILINGUAL_BERT, max_tokens=200),),
            fine_tune=True,
            pretrain_epochs=2,
            epochs=10,
            learning_rate=7e-4,
        ),
    )
}


def settings_for(
    preset: str | Settings = "default",
    encoder: str | None = None,
    max_tokens: int | None = None,
    **changes: Any,
) -> Settings:
    """A preset with changes. A named `encoder` is used alone, whatever the texts' language."""
    if isinstance(preset, str) and preset not in PRESETS:
        raise WTCError(f"There is no preset “{preset}”. Choose from: {', '.join(PRESETS)}.")
    known = [field.name for field in fields(Settings)]
    if unknown := sorted(set(changes) - set(known)):
        raise WTCError(f"There is no setting “{unknown[0]}”. Choose from: {', '.join(known)}.")
    if max_tokens is not None and max_tokens < 8:
        raise WTCError("“max_tokens” must be at least 8.")
    settings = replace(PRESETS[preset] if isinstance(preset, str) else preset, **changes)

    def adjusted(specs: tuple[EncoderSpec, ...]) -> tuple[EncoderSpec, ...]:
        if encoder:
            specs = (replace(settings.encoders[0], name=encoder, revision=None, prefix=None),)
        return tuple(replace(spec, max_tokens=max_tokens or spec.max_tokens) for spec in specs)

    return replace(
        settings,
        encoders=adjusted(settings.encoders),
        multilingual_encoders=adjusted(settings.multilingual_encoders),
    )
