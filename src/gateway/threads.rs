//! Small helpers for locks, panics and blocking work.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::task::JoinError;

use super::error::Error;

/// Ignores poisoning, because no code that holds one of our locks can panic with its data half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Turns a panic into an error, so that it fails one input and not the process.
pub fn contained<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    catch_unwind(AssertUnwindSafe(work)).map_err(Error::of_panic)
}

/// Runs slow work on a blocking thread, so that connections and lease renewals go on meanwhile. The work starts at
/// once, before the result is awaited.
pub fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> impl Future<Output = T> {
    let running = tokio::task::spawn_blocking(work);
    async {
        match running.await.map_err(|error| error.try_into_panic()) {
            Ok(value) => value,
            Err(Ok(panic)) => resume_unwind(panic),
            // The runtime is shutting down, and is about to drop this future too.
            Err(Err(_)) => std::future::pending().await,
        }
    }
}

/// Like `tokio::spawn`, but the task gets a blocking thread to itself.
pub fn spawn_on_own_thread(task: impl Future<Output = ()> + Send + 'static) {
    // A runtime that shuts down drops its tasks, but waits for its blocking threads. This tells the thread to end.
    let (mut runtime_is_up, runtime_has_ended) = oneshot::channel::<()>();
    tokio::spawn(async move { runtime_is_up.closed().await });
    let until_shutdown = async {
        tokio::select! {
            biased;
            _ = runtime_has_ended => {}
            () = task => {}
        }
    };
    tokio::task::spawn_blocking(|| Handle::current().block_on(until_shutdown));
}

/// Passes a worker's panic on, which ends the run. That is safe: its leases lapse, and another process takes over.
pub fn joined<T>(result: Result<T, JoinError>) -> T {
    result.unwrap_or_else(|error| resume_unwind(error.into_panic()))
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_task_with_its_own_thread_is_dropped_with_the_runtime() {
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let (running, thread) = mpsc::channel();
        let for_ever = async move {
            running.send(std::thread::current().id()).unwrap();
            std::future::pending().await
        };
        runtime.block_on(async { spawn_on_own_thread(for_ever) });
        assert_ne!(thread.recv().unwrap(), std::thread::current().id());
        drop(runtime);
        assert!(thread.recv().is_err());
    }
}
