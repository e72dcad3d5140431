"""The paper's network and its training loop."""
