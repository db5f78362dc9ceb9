"""A file a lesson: every question's wording, key, named mistakes, hint and solution."""
