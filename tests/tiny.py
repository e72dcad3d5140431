"""A toy language of four topics, and a real but tiny BERT that knows it."""

import numpy as np

TOPICS = {
    "Sport": "football goal match team coach league striker referee stadium season",
    "Money": "bank shares profit market loan tax investor price budget debt",
    "Food": "dinner soup bread cheese recipe oven salad butter chef spice",
    "Space": "rocket orbit planet moon galaxy comet telescope launch astronaut star",
}
FILLER = "the a of and was is with about this that very today new people said text it topic"
CLASSES = {name: [words.split()[0]] for name, words in TOPICS.items()}


def tiny_texts(sizes=(120, 80, 50, 30), seed=0):
    """Shuffled texts and their true labels, with `sizes` texts of each topic."""
    random = np.random.default_rng(seed)
    labels = random.permutation(np.repeat(list(TOPICS), sizes)).tolist()
    words = ([*random.choice(TOPICS[label].split(), 4), *random.choice(FILLER.split(), 6)] for label in labels)
    return [" ".join(random.permutation(text)) for text in words], labels


def write_tiny_encoder(folder, seed=0):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    letters = "abcdefghijklmnopqrstuvwxyz0123456789"
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *" ".join(TOPICS.values()).split()]
    tokens += [*FILLER.split(), *letters, *(f"##{letter}" for letter in letters)]
    vocabulary = {token: place for place, token in enumerate(dict.fromkeys(tokens))}
    torch.manual_seed(seed)
    sizes = {"hidden_size": 48, "intermediate_size": 48, "num_attention_heads": 2, "num_hidden_layers": 1}
    model = BertModel(BertConfig(vocab_size=len(vocabulary), max_position_embeddings=128, **sizes))
    with torch.no_grad():
        model.embeddings.position_embeddings.weight *= 0.1
        model.embeddings.token_type_embeddings.weight *= 0.1
        for words in TOPICS.values():
            rows = [vocabulary[word] for word in words.split()]
            model.embeddings.word_embeddings.weight[rows] += 0.03 * torch.randn(48)
    model.save_pretrained(folder)
    BertTokenizer(vocab=vocabulary).save_pretrained(folder)
    return folder
