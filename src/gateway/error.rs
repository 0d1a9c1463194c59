//! Why the gateway could not do what it was asked.

/// A failure, in words that are safe to log and to mail to admins.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Transport(#[from] crate::transport::Error),
}

impl Error {
    /// Whether a server or the database was out of reach, so that it is worth trying again later.
    pub fn is_temporary(&self) -> bool {
        match self {
            Self::Transport(error) => error.is_temporary(),
        }
    }
}
