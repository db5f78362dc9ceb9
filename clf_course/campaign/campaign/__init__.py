"""A campaign from its contact list to its verdict."""
