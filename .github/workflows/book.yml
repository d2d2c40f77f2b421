name: book

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      # Once a week: the newest Python, and the newest releases that pyproject.toml allows.
      NEWEST: ${{ github.event_name == 'schedule' }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ env.NEWEST == 'true' && '3.x' || '3.11' }}
      - name: Unpin the packages
        if: env.NEWEST == 'true'
        run: echo '-e .[book,dev]' > requirements.txt
      - name: Let bubblewrap make its namespaces, which Ubuntu forbids by default
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'schedule'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 20
    concurrency: publish
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make book
        env:
          # Colab and Binder cannot read a private repository, so it gets no buttons.
          LOGITBOOK_REPOSITORY: ${{ !github.event.repository.private && github.event.repository.html_url || '' }}
      - name: Push the branch that the Colab, Binder and JupyterHub buttons open
        if: hashFiles('_build/launch/requirements.txt') != ''
        run: bash tools/push-launch.sh
      - uses: actions/upload-pages-artifact@v4
        with:
          path: _build/html
      - id: pages
        uses: actions/deploy-pages@v4
