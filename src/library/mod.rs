//! What only an embedding program needs: sites built in code, and an engine that keeps its rows in memory.

mod builder;
mod engine;
mod memory;

pub use self::builder::{Lifecycle, Rule, SiteBuilder, Workflow};
pub use self::engine::Engine;
