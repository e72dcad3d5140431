from pages.components.setup import open_page

open_page("train", "")
