"""What the texts suggest: telling words, new classes, the queue and explanations."""
