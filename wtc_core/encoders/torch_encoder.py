"""Any transformers encoder in torch: for GPUs, for fine-tuning, and as the source of the CPU's int8 copy."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import numpy as np
import torch
from tokenizers import Tokenizer

from wtc_core.encoders.device import is_out_of_memory, send
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.encoders.tokens import TextTokenizer
from wtc_core.errors import WTCError

_TOKENS_PER_BATCH = 65_536
_TEXTS_TOKENISED_AHEAD = 2_048
_NO_LIMIT = 1_000_000
_MAKE_ROOM = "Close other programs that use it, choose a smaller encoder, or choose the device “cpu”."
ATTEND_TO_ALL = ("bert", "roberta", "xlm-roberta")  # no windows or causal order to add to the mask


class PooledModel(torch.nn.Module):
    """Token ids to one vector per text."""

    def __init__(self, spec: EncoderSpec, attention: str | None = None) -> None:
        super().__init__()
        import transformers

        spec = spec.pinned()
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            config = transformers.AutoConfig.from_pretrained(spec.folder, trust_remote_code=False)
            loader = transformers.AutoModel
            if config.is_encoder_decoder:
                loader = transformers.AutoModelForTextEncoding
            self.model, loading = loader.from_pretrained(
                spec.folder,
                dtype=torch.float32,
                attn_implementation=attention,
                trust_remote_code=False,
                output_loading_info=True,
            )
            tokenizer = transformers.AutoTokenizer.from_pretrained(spec.folder, trust_remote_code=False)
            self.tokenizer: Tokenizer = tokenizer.backend_tokenizer
        except Exception as error:  # each architecture fails in its own way
            raise WTCError(f"“{spec.name}” could not be loaded as a text encoder: {error}") from error
        # transformers fills both kinds of gap without a word: with random weights, and with [UNK] for each word.
        if missing := sorted(name for name in loading["missing_keys"] if not name.startswith("pooler.")):
            raise WTCError(f"The weights of “{spec.name}” do not fit its config: “{missing[0]}” is missing.")
        if 2 * self.tokenizer.get_vocab_size() < getattr(config, "vocab_size", 0):
            raise WTCError(f"The tokenizer of “{spec.name}” lacks most of its words. Copy the whole encoder again.")
        positions = getattr(config, "max_position_embeddings", _NO_LIMIT)
        self.tokenizer.enable_truncation(min(tokenizer.model_max_length, positions))
        self.tokenizer.no_padding()  # MiniLM's, for one, comes set to pad every text to 128 tokens
        self.pooling = spec.pooling
        self.eval()

    def token_vectors(self, ids: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        attended = mask
        if mask is not None and self.model.config.model_type in ATTEND_TO_ALL:
            # Given a plain mask, transformers looks for padding in it, which makes the host wait for the GPU.
            attended = mask[:, None, None].expand(-1, 1, ids.shape[1], -1)
        return self.model(input_ids=ids, attention_mask=attended).last_hidden_state.float()

    def forward(self, ids: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        hidden = self.token_vectors(ids, mask)
        if self.pooling == "cls":
            return hidden[:, 0]
        if mask is None:
            return hidden.mean(1)
        return (hidden * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)


class TorchEncoder:
    def __init__(self, spec: EncoderSpec, device: str) -> None:
        self.device = torch.device(device)
        try:
            self.model = PooledModel(spec).to(self.device)
        except RuntimeError as error:
            if is_out_of_memory(error):
                raise WTCError(f"The encoder “{spec.name}” does not fit in the GPU's memory. {_MAKE_ROOM}") from None
            raise
        self.tokenize = TextTokenizer(self.model.tokenizer, spec)
        self.texts_per_call = 64 if device == "cpu" else 16_384
        self._tokens_per_batch = 1_024 if device == "cpu" else _TOKENS_PER_BATCH
        # So that on the CPU a text's vector does not depend on its neighbours.
        self._one_by_one = device == "cpu"
        self._mixed_precision = device != "cpu"

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        vectors = self._encode(texts)
        if self._mixed_precision and not np.isfinite(vectors).all():
            self._mixed_precision = False  # some encoders' activations overflow float16
            return self._encode(texts)
        return vectors

    def _encode(self, texts: Sequence[str]) -> np.ndarray:
        step = _TEXTS_TOKENISED_AHEAD
        with ThreadPoolExecutor(1) as ahead, torch.no_grad():
            chunks = ahead.map(self.tokenize, (texts[i : i + step] for i in range(0, len(texts), step)))
            return torch.cat([self.encode_ids(ids) for ids in chunks]).cpu().numpy()

    def encode_ids(self, ids: Sequence[list[int]]) -> torch.Tensor:
        """Vectors on the device, in batches of similar length that shrink until they fit in its memory."""
        order = np.argsort([-len(row) for row in ids], kind="stable")
        while True:
            try:
                vectors = [self.forward(batch) for batch in self._batches([ids[i] for i in order])]
                return torch.cat(vectors)[send(torch.from_numpy(np.argsort(order)), self.device)]
            except RuntimeError as error:
                # With gradients all batches are held at once, whatever their size.
                if torch.is_grad_enabled() or not is_out_of_memory(error):
                    raise
                if self._tokens_per_batch <= len(ids[order[0]]):
                    raise WTCError(f"The GPU ran out of memory even on one text. {_MAKE_ROOM}") from None
                self._tokens_per_batch //= 2

    def forward(self, ids: Sequence[list[int]]) -> torch.Tensor:
        """One padded batch, in mixed precision on a GPU."""
        lengths = np.array([len(row) for row in ids])
        mask = np.arange(lengths.max()) < lengths[:, None]
        padded = np.zeros(mask.shape, np.int64)
        padded[mask] = np.fromiter(chain.from_iterable(ids), np.int64)
        tensors = (send(torch.from_numpy(array), self.device) for array in (padded, mask))
        with torch.autocast(self.device.type, self._half_type(), enabled=self._mixed_precision):
            return self.model(*tensors)

    def _half_type(self) -> torch.dtype:
        # float16 is the more exact, but its gradients underflow.
        return torch.bfloat16 if torch.is_grad_enabled() or self.device.type == "cpu" else torch.float16

    def _batches(self, longest_first: list[list[int]]) -> Iterator[list[list[int]]]:
        tokens = 1 if self._one_by_one and not torch.is_grad_enabled() else self._tokens_per_batch
        start = 0
        while start < len(longest_first):
            size = max(1, tokens // len(longest_first[start]))
            yield longest_first[start : start + size]
            start += size
