"""llama.cpp's own server on a free loopback port, with SmolLM2-135M-Instruct."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import gguf
import httpx2
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


def download():
    return [Path(hf_hub_download(MODEL, name)) for name in FILES]


def write_gguf(files, path):
    """llama.cpp reads only its own format, and its packages leave the converter out."""
    config, tokenizer, chat = (json.loads(file.read_bytes()) for file in files[:3])
    layers, heads, shared_heads = (config[f"num_{n}"] for n in ("hidden_layers", "attention_heads", "key_value_heads"))
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(layers)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(shared_heads)
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    vocabulary, special = tokenizer["model"]["vocab"], {each["content"] for each in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens])
    writer.add_token_merges(
        [each if isinstance(each, str) else " ".join(each) for each in tokenizer["model"]["merges"]]
    )
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    for name, weights in load_file(files[3]).items():
        if count := {"q_proj": heads, "k_proj": shared_heads}.get(name.split(".")[-2]):
            # It rotates neighbouring coordinates together, where transformers pairs a head's two halves.
            weights = weights.unflatten(0, (count, 2, -1)).transpose(1, 2).flatten(0, 2)
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim > 1 else gguf.GGMLQuantizationType.F32
        packed = gguf.quantize(weights.float().numpy(), kind)
        writer.add_tensor(names.get_name(name, [".weight"]), packed, raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


@contextmanager
def serving(program, model_file, key):
    """Yields the address."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --alias smol --api-key {key} --ctx-size 2048 --parallel 1 --threads 1"
    with subprocess.Popen([program, "--model", model_file, "--offline", "-lv", "1", *options.split()]) as process:
        try:
            address, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 120
            while not _is_ready(address):
                assert process.poll() is None and time.monotonic() < deadline, "llama-server did not start"
                time.sleep(0.1)
            yield address
        finally:
            process.kill()


def _is_ready(address):
    with suppress(httpx2.TransportError):
        return httpx2.get(f"{address}/health", trust_env=False).is_success
    return False
