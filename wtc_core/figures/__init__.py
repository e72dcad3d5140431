"""Charts, maps, clouds and the report."""
