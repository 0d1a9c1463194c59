//! The `routeslip` program. All that it does is in [`routeslip::cli`].

fn main() -> std::process::ExitCode {
    routeslip::run_command_line(std::env::args_os(), routeslip::Functions::new())
}

/// A mail's values are made on one thread and freed on another, which jemalloc does with less work than glibc's
/// allocator. It serves SQLite too. Programs that use the library keep their own allocator.
///
/// It is used only on x86-64. Elsewhere the page size varies, and jemalloc aborts if that is larger than at build time.
#[cfg(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64"))]
mod allocator {
    #[global_allocator]
    static JEMALLOC: tikv_jemallocator::Jemalloc = tikv_jemallocator::Jemalloc;

    /// All threads share one heap and cache only small blocks, so that what one frees another can use. A large free
    /// block may be split for any small request, and goes back to the system soon. See "Tuning" in jemalloc(3).
    // SAFETY: jemalloc reads this symbol as a pointer to a C string, and has only a weak definition of it.
    #[unsafe(export_name = "malloc_conf")]
    static OPTIONS: &[u8; 74] = b"narenas:1,tcache_max:4096,lg_extent_max_active_fit:20,dirty_decay_ms:1000\0";
}
