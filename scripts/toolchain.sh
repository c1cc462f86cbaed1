# shellcheck shell=bash
# Sourced by the scripts that build for another target. It needs $cache, a folder for downloads.

# from_conda FOLDER PACKAGE
from_conda() {
    [ -d "$1/conda-meta" ] || micromamba create -q -y -p "$1" -c conda-forge --no-deps "$2"
}

# Gets the standard library's source, from rustup or else from conda-forge.
need_rust_source() {
    local source version
    source=$(rustc --print sysroot)/lib/rustlib/src
    [ ! -d "$source/rust/library" ] || return 0
    ! timeout 120 rustup component add rust-src || return 0
    version=$(rustc --version | cut -d ' ' -f 2)
    from_conda "${cache:?}/rust-src-$version" "rust-src=$version"
    ln -sfn "$cache/rust-src-$version/lib/rustlib/src" "$source"
}
