import streamlit as st

from pages.components import server


def main() -> None:
    from pages.components.setup import run_page

    pages = [
        st.Page("pages/home.py", title="Home", icon=":material/home:", default=True),
        st.Page("pages/data.py", title="Data", icon=":material/table:"),
        st.Page("pages/words.py", title="Words", icon=":material/edit_note:"),
        st.Page("pages/train.py", title="Train", icon=":material/play_circle:"),
        st.Page("pages/explore.py", title="Explore", icon=":material/scatter_plot:"),
        st.Page("pages/review.py", title="Review", icon=":material/rate_review:"),
        st.Page("pages/results.py", title="Results", icon=":material/bar_chart:"),
        st.Page("pages/export.py", title="Export", icon=":material/download:"),
    ]
    run_page(st.navigation(pages, position="top"))


app = st.App(main, middleware=server.MIDDLEWARE, lifespan=server.lifespan, on_script_error=server.show_error)
