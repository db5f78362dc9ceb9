"""What an instructor sets and collects."""
