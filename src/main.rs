//! The `routeslip` program. All that it does is in [`routeslip::cli`].

fn main() -> std::process::ExitCode {
    routeslip::cli::main()
}
