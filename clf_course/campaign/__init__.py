"""A learner's own file, from reading it to a decision."""
