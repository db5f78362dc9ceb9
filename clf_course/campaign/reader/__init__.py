"""Files as people save them, read without guessing."""
