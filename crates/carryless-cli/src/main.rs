//! The `carryless` command.

fn main() -> std::process::ExitCode {
    carryless_cli::main(std::env::args_os().collect()).into()
}
