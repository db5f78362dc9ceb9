"""A user's own files: the report, the contact list and the verdict. Each reads them through `reader`."""
