//! The site room.

mod templates;

pub use self::templates::Templates;
