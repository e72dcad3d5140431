"""From the classes' words to the labels that training starts from."""
