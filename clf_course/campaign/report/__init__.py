"""From outcomes and scores to advice: recommend, evaluate, word, save."""
