"""Reading and correcting labels."""

from functools import partial

from pages.components.needs import need_labels, need_word_index
from pages.components.setup import open_page, show_tabs
from pages.review.assistant import assistant
from pages.review.browse import browse
from pages.review.queue import queue

question = open_page("Review", "Read the labels and put wrong ones right. The next run learns from you.")
labels, index = need_labels(question), need_word_index(question)
views = {
    "Browse": partial(browse, question, labels, index),
    "One at a time": partial(queue, question),
    "Assistant": partial(assistant, question),
}
show_tabs("review", views, onward=("pages/results/page.py", "Next: check the results"))
