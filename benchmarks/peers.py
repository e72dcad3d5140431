"""What a user would pick instead. `speed.py` runs this in the peers' own environment: PEER TEXTS CLASSES OUT."""

import sys
import time

import numpy as np
import pandas as pd

E5, MINILM = "intfloat/e5-small-v2", "sentence-transformers/all-MiniLM-L6-v2"
TOKENS = 256


def cosine(texts, words):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(E5, device="cpu", prompts={"query": "query: "}, default_prompt_name="query")
    model.max_seq_length = TOKENS
    return model.similarity(model.encode(texts), model.encode(words)).argmax(1).numpy()


def bertopic(texts, words):
    from bertopic import BERTopic

    # At the documented threshold of 0.85 it assigns hardly any text.
    model = BERTopic(embedding_model=MINILM, zeroshot_topic_list=words, zeroshot_min_similarity=-1)
    topics, _ = model.fit_transform(texts)
    # It numbers the classes that got a text, and then renumbers them by size.
    vectors = model.embedding_model.embed(words)
    return (model.topic_embeddings_ @ vectors.T).argmax(1)[topics]


def setfit(texts, words):
    from setfit import SetFitModel, Trainer, TrainingArguments, get_templated_dataset

    examples = get_templated_dataset(candidate_labels=words, sample_size=8)
    model = SetFitModel.from_pretrained(MINILM, device="cpu")
    # All pairs of 77 classes' examples would take hours, so the steps are capped.
    steps = min(200, (8 * len(words)) ** 2 // 32)
    arguments = TrainingArguments(batch_size=32, max_steps=steps, save_strategy="no", report_to="none")
    Trainer(model=model, args=arguments, train_dataset=examples).train()
    return np.asarray(model.predict(texts))


def nli(texts, words):
    from transformers import pipeline

    classify = pipeline("zero-shot-classification", "facebook/bart-large-mnli", device="cpu", batch_size=8)
    classify(texts[0], words[:1])
    started = time.perf_counter()
    found = [words.index(result["labels"][0]) for result in classify(texts, words)]
    print(time.perf_counter() - started)  # without loading, since this time is scaled up from a sample
    return found


if __name__ == "__main__":
    peer, texts_path, classes_path, output = sys.argv[1:]
    table, classes = (pd.read_csv(path, dtype=str, keep_default_na=False) for path in (texts_path, classes_path))
    peers = {each.__name__: each for each in (cosine, bertopic, setfit, nli)}
    numbers = peers[peer](table["text"].tolist(), classes["words"].tolist())
    table.assign(predicted_label=classes["class"].to_numpy()[numbers]).to_csv(output, index=False)
