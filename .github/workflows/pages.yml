# Builds the browser version and publishes it on GitHub Pages: see docs/hosting.md.
name: Publish the page

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# One at a time, so that an older build cannot replace a newer one.
concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements/play.txt -r requirements/board.txt .
      - run: matrixdeck-snake web --with-micropython --build-only --out build/site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: build/site

  # A job of its own, so that nothing that the build installs has the right to publish.
  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
