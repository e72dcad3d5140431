"""A language model that the user runs, asked through the OpenAI-compatible API. Nothing here runs unasked."""
