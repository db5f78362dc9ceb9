name: colab

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write

concurrency: colab

jobs:
  publish:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - run: python start.py publish "$GITHUB_REPOSITORY"
