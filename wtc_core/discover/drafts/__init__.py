"""Classes drafted from the texts alone."""
