"""Maps and word clouds of the run in use."""

from functools import partial

from pages.components.needs import need_labels, need_word_index
from pages.components.setup import open_page, show_tabs
from pages.explore.clouds import clouds
from pages.explore.maps import maps
from pages.explore.sweep import sweep

question = open_page("Explore", "See what the model made of your texts, and where it mixes classes up.")
labels, index = need_labels(question), need_word_index(question)
views = {
    "Map": partial(maps, question, labels, index),
    "Word clouds": partial(clouds, question, labels, index),
    "Advanced": partial(sweep, question, labels),
}
show_tabs("explore", views, onward=("pages/review/page.py", "Next: review the labels"))
