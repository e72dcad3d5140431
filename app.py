import streamlit as st

from pages.components import server


def main() -> None:
    from pages.components.setup import run_page

    # No icons: Streamlit would fetch the open page's icon from Google, for the browser's tab.
    pages = [
        st.Page("pages/home/page.py", title="Home", default=True),
        st.Page("pages/data/page.py", title="Data", url_path="data"),
        st.Page("pages/words/page.py", title="Words", url_path="words"),
        st.Page("pages/train/page.py", title="Train", url_path="train"),
        st.Page("pages/explore/page.py", title="Explore", url_path="explore"),
        st.Page("pages/review/page.py", title="Review", url_path="review"),
        st.Page("pages/results/page.py", title="Results", url_path="results"),
        st.Page("pages/export/page.py", title="Export", url_path="export"),
    ]
    run_page(st.navigation(pages, position="top"))


app = st.App(main, middleware=server.MIDDLEWARE, lifespan=server.lifespan, on_script_error=server.show_error)
