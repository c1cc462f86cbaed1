//! The `pokar` binary.

fn main() -> std::process::ExitCode {
    pokar::run_cli()
}
