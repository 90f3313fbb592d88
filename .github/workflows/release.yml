# Pushing a tag such as v1.1.0 builds the packages, tests them, and publishes them as a release.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v6
      - run: ./dev asan
      - run: ./dev package
      - run: ./dev package windows
      - name: Check that the tag is mapc's version
        run: test "$(build/static/bin/mapc --version)" = "mapc ${GITHUB_REF_NAME#v}"
      - run: ./dev wine
      - uses: actions/upload-artifact@v6
        with:
          name: packages
          path: build/packages/mapc*
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          name: packages
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes mapc*
        env:
          GH_TOKEN: ${{ github.token }}
