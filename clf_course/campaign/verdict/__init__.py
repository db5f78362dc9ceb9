"""From two groups and their outcomes to whether the campaign paid."""
