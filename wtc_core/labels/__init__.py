"""Labels as data: those that a model gives, and those that a person gives."""
