//! The one integration test binary: a module per subject.

mod lab;
mod store;
