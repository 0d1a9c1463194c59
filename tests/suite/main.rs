//! The one integration test binary: a module per subject.

mod behaviour;
mod cli;
mod debug;
mod faults;
mod gateway;
mod lab;
mod library;
mod mail;
mod office;
mod rooms;
mod site;
mod store;
mod transport;
