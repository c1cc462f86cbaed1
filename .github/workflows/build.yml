# Builds every app with its platform's own SDK.
name: Build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  RUST_VERSION: 1.95.0

jobs:
  android:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal --target aarch64-linux-android
          rustup default "$RUST_VERSION"
      - uses: Swatinem/rust-cache@v2
      - name: Install the SDK and the NDK
        run: |
          ndk=28.2.13676358
          "$ANDROID_HOME/cmdline-tools/latest/bin/sdkmanager" 'platforms;android-36' 'build-tools;36.0.0' "ndk;$ndk"
          echo "ANDROID_NDK_HOME=$ANDROID_HOME/ndk/$ndk" >>"$GITHUB_ENV"
      - run: android/build
      - uses: actions/upload-artifact@v4
        with:
          name: pokar-android
          path: android/out/pokar.apk
          if-no-files-found: error

  ios:
    runs-on: macos-26
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal --target aarch64-apple-ios
          rustup default "$RUST_VERSION"
      - uses: Swatinem/rust-cache@v2
      - run: brew install xcodegen
      - run: ios/build
      - name: Pack the unsigned app
        working-directory: ios/out
        run: mkdir Payload && cp -R PokAR.app Payload/ && zip -qr pokar-unsigned.ipa Payload
      - uses: actions/upload-artifact@v4
        with:
          name: pokar-ios
          path: ios/out/pokar-unsigned.ipa
          if-no-files-found: error

  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux, runner: ubuntu-24.04, binary: pokar }
          - { name: macos, runner: macos-26, binary: pokar }
          - { name: windows, runner: windows-2025, binary: pokar.exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: |
          rustup toolchain install "$RUST_VERSION" --profile minimal
          rustup default "$RUST_VERSION"
      - uses: Swatinem/rust-cache@v2
      - if: matrix.name == 'linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2-dev libclang-dev
      - run: cargo build --release --locked
      - name: Run it
        run: target/release/${{ matrix.binary }} equity AsAh KsKh
      # An artifact would lose the file's permission to run.
      - name: Pack it
        run: tar -czf pokar-${{ matrix.name }}.tar.gz -C target/release ${{ matrix.binary }}
      - if: matrix.name == 'linux'
        run: scripts/package --binary target/release/pokar
      - uses: actions/upload-artifact@v4
        with:
          name: pokar-${{ matrix.name }}
          path: |
            pokar-${{ matrix.name }}.tar.gz
            dist/*
          if-no-files-found: error
