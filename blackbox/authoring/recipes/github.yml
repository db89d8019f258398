name: Plugin tests

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  # Set to "true" if you agree to https://aka.ms/MinecraftEULA.
  MINECRAFT_EULA: "false"
  # Where pip finds blackbox, such as git+https://HOST/OWNER/blackbox@TAG.
  BLACKBOX_SOURCE: ""
  MINECRAFT_VERSION: "1.21.11"
  PLUGIN_JARS: build/libs/*.jar
  PAPER_CONTACT: ${{ github.server_url }}/${{ github.repository }}

jobs:
  paper:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "21"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install blackbox
        run: pip install "blackbox-mc[node] @ ${BLACKBOX_SOURCE:?Set it at the top of the workflow}"
      - name: Build the plugin
        run: sh gradlew assemble
      - name: Play the scenarios
        run: sh ci/paper.sh
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: blackbox-report
          path: |
            reports/
            build/blackbox-server/logs/
            build/blackbox-server/crash-reports/
