//! The `routeslip` program. All that it does is in [`routeslip::cli`].

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    routeslip::cli::main()
}
