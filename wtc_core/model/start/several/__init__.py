"""Several labels to a text: each comes from one of its passages."""
