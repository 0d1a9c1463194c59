//! The one integration test binary: a module per subject.

mod cli;
mod gateway;
mod behaviour;
mod lab;
mod mail;
mod office;
mod rooms;
mod store;
mod transport;
