//! A workflow gateway that people use entirely by e-mail.

pub mod cli;
pub mod engine;
pub mod gateway;
pub mod mail;
pub mod model;
pub mod script;
pub mod site;
pub mod store;
pub mod transport;
