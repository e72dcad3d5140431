import streamlit as st

from pages.components import server


def main() -> None:
    from pages.components.setup import run_page

    # No icons: Streamlit would fetch the open page's icon from Google, for the browser's tab.
    pages = [
        st.Page("pages/home.py", title="Home", default=True),
        st.Page("pages/data.py", title="Data"),
        st.Page("pages/words.py", title="Words"),
        st.Page("pages/train.py", title="Train"),
        st.Page("pages/explore.py", title="Explore"),
        st.Page("pages/review.py", title="Review"),
        st.Page("pages/results.py", title="Results"),
        st.Page("pages/export.py", title="Export"),
    ]
    run_page(st.navigation(pages, position="top"))


app = st.App(main, middleware=server.MIDDLEWARE, lifespan=server.lifespan, on_script_error=server.show_error)
