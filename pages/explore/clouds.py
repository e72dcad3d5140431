"""The Explore page's word clouds."""

import streamlit as st

from pages.components.actions import safely, tell
from pages.components.classes import Palette, by_theme, class_filters
from pages.components.contrast import class_contrast
from pages.components.widgets import counted, hint, paged
from wtc_core.discover.telling import TellingWord
from wtc_core.figures.clouds import WORDS_PER_CLOUD, Cloud, draw_cloud
from wtc_core.project.codebook import Codebook
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.words.index import WordIndex

_PER_ROW, _PER_PAGE = 3, 6


@st.cache_resource(max_entries=200, show_spinner=False)
def _cloud(words: list[TellingWord], colour: str) -> Cloud:
    return draw_cloud(words, colour)


def clouds(question: Question, labels: Labels, index: WordIndex) -> None:
    hint("The words that set each class apart. Words that do not belong show where the model has gone astray.")
    book = question.classes.read()
    shown = [class_id for members in by_theme(book, labels.class_ids).values() for class_id in members]
    if len(shown) > _PER_PAGE:
        with st.container(horizontal=True, vertical_alignment="center"):
            offered = class_filters(book, labels)
            picked = st.multiselect("Classes", offered, placeholder="Find classes", label_visibility="collapsed")
            shown = list(dict.fromkeys(class_id for each in picked for class_id in offered[each])) or shown
            shown = paged(shown, _PER_PAGE, f"{len(shown)} clouds")
    contrast, texts, palette = class_contrast(labels, index), question.rows().texts, Palette(book)
    for place, class_id in enumerate(shown):
        if place % _PER_ROW == 0:
            cells = st.columns(_PER_ROW)
        k = labels.class_ids.index(class_id)
        words = contrast.telling_words(k, texts, WORDS_PER_CLOUD)
        cloud = _cloud(words, palette[class_id])
        key = f"cloud-on-{st.context.theme.type}-{class_id}"  # the style sheet brightens those on a dark page
        with cells[place % _PER_ROW].container(border=True, height="stretch", gap="xsmall", key=key):
            size = counted(int(labels.final.chosen[:, k].sum()), "text")
            st.html(f'{palette.tag(labels.names[k], class_id)} &nbsp;<span class="hint">{size}</span>')
            if cloud.png:
                st.image(cloud.png, width="stretch", output_format="PNG", alt="Word cloud")
            if cloud.note:
                hint(cloud.note)
            with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                _word_adder(question, book, class_id, words)
                if cloud.png:
                    st.download_button(
                        "Image",
                        cloud.png,
                        f"cloud-{k + 1}.png",
                        key=f"cloud-{class_id}",
                        icon=":material/download:",
                        type="tertiary",
                        on_click="ignore",
                    )


def _word_adder(question: Question, book: Codebook, class_id: int, words: list[TellingWord]) -> None:
    """A person can tell which of a cloud's words truly belong, where the model would only confirm itself."""
    taken = {word.casefold() for each in book.classes for word in each.words}
    new, key = [found.word for found in words if found.word.casefold() not in taken], f"cloud-word-{class_id}"

    def add() -> None:
        word, st.session_state[key] = st.session_state.get(key), None
        if word:
            question.classes.add_words(class_id, [word])
            tell(f"Added “{word}” to “{book.by_id[class_id].name}”. Train again to use it.")

    if new and class_id in book.by_id:
        label = "Add one of these to the class's words"
        st.selectbox(label, new, None, key=key, on_change=safely(add), placeholder=label, label_visibility="collapsed")
