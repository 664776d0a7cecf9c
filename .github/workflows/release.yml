# Tests and packs on each real system. This has been checked with actionlint, and has never run.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  pack:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: macos-15, target: universal-apple-darwin, rust: "aarch64-apple-darwin,x86_64-apple-darwin" }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, rust: x86_64-pc-windows-msvc }
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu, rust: x86_64-unknown-linux-gnu }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    env:
      TARGET: ${{ matrix.target }}
      RUST_TARGETS: ${{ matrix.rust }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - uses: mamba-org/setup-micromamba@v2
        if: runner.os == 'Linux'
      - run: rustup toolchain install 1.95 --profile minimal --target "$RUST_TARGETS" && rustup default 1.95

      - name: Pack
        id: pack
        run: |
          extra=()
          if [ "$RUNNER_OS" = Linux ]; then
            # Built on an older C library than the runner's, so that it runs in more places.
            docker run --rm --user "$(id -u):$(id -g)" -v "$PWD:/source" -w /source rust:1.95-bookworm \
              cargo build --release --locked --target-dir target/bookworm
            extra=(target/bookworm/release/macromcp)
          elif [ "$RUNNER_OS" = Windows ]; then
            library=$(vswhere -latest -find 'VC/Redist/MSVC/*/x64/Microsoft.VC*.CRT/vcruntime140.dll' | tail -1)
            extra=(--runtime "$(dirname "$(cygpath -m "$library")")")
          fi
          tables=(--table fndds --table cofid --table ciqual --table bls)
          extension=$(python packaging/pack-mcpb --target "$TARGET" "${tables[@]}" "${extra[@]}")
          echo "extension=$extension" >>"$GITHUB_OUTPUT"

      - name: Try the extension
        env:
          EXTENSION: ${{ steps.pack.outputs.extension }}
        run: python packaging/try_bundle.py "$EXTENSION"

      - name: Test, on the Postgres that ships
        env:
          EXTENSION: ${{ steps.pack.outputs.extension }}
        run: |
          unzip -q "$EXTENSION" -d "$RUNNER_TEMP/extension"
          unzip -q "$RUNNER_TEMP"/extension/server/postgres-*.zip -d "$RUNNER_TEMP/postgres"
          MACROMCP_PG_BIN="$RUNNER_TEMP/postgres/bin" cargo test --locked

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: |
            target/macromcp-*.mcpb
            target/macromcp-*.tar.gz
            target/macromcp-*.zip
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: pack
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum macromcp-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --notes "" macromcp-* SHA256SUMS
