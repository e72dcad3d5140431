"""BERTopic on given vectors. `drafts.py` runs this in the peers' own environment, with a folder of tasks."""

import json
import sys
from pathlib import Path

import numpy as np
from bertopic import BERTopic
from bertopic.dimensionality import BaseDimensionalityReduction
from umap import UMAP


def topics_of(texts, vectors, count):
    """Each text's topic, with outliers as -1, and again with the outliers given to their nearest topic."""
    # Its own defaults, with a seed. Reduced once, since the smallest topic shrinks until there are enough topics.
    reduced = UMAP(15, 5, "cosine", min_dist=0.0, random_state=0).fit_transform(vectors)
    for smallest in (10, 5, 3, 2):
        model = BERTopic(umap_model=BaseDimensionalityReduction(), min_topic_size=smallest)
        found = model.fit_transform(texts, reduced)[0]
        if max(found) + 1 >= count:
            break
    # Topics are merged by their vectors, which must be the encoder's and not the reduced ones.
    model.topic_embeddings_ = np.array([vectors[np.equal(found, k)].mean(0) for k in sorted(set(found))])
    topics = model.reduce_topics(texts, count + (-1 in found)).topics_
    if -1 not in topics:
        return topics, topics
    return topics, model.reduce_outliers(texts, topics, strategy="embeddings", embeddings=vectors)


if __name__ == "__main__":
    for path in sorted(Path(sys.argv[1]).glob("*.json")):
        task = json.loads(path.read_bytes())
        found = topics_of(task["texts"], np.load(path.with_suffix(".npy")), task["count"])
        np.save(path.with_suffix(".topics.npy"), np.array(found))
