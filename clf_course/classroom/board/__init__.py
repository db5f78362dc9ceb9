"""The live board: learners send their answers to the instructor's sheet, and a page shows where they are."""
