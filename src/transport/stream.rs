//! A connection to a mail server that never waits for ever.
//!
//! A step fails after `patience` of silence. It also fails when the server only trickles, while a large mail may take
//! as long as it needs at 10 KB a second.

use std::fmt;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use rustls::pki_types::ServerName;
use tokio::io::{AsyncBufRead, AsyncRead, AsyncWrite, BufReader, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep, timeout};
use tokio_rustls::TlsConnector;

use super::{Error, Trouble, tls};
use crate::site::{Server, Tls};

/// How long a server may stay silent.
pub(super) const PATIENCE: Duration = Duration::from_secs(30);
/// A whole step may take this many times the allowed silence, plus `EARNED_PER_BYTE` for each byte that it moves.
const STEP_FACTOR: u32 = 10;
const EARNED_PER_BYTE: Duration = Duration::from_micros(100);
const READ_BUFFER: usize = 64 * 1024;

trait Socket: AsyncRead + AsyncWrite + Send + Sync + Unpin {}
impl<T: AsyncRead + AsyncWrite + Send + Sync + Unpin> Socket for T {}

/// Reads are buffered. Writes are not, so each should be a whole request.
pub(super) struct Stream {
    socket: BufReader<Box<dyn Socket>>,
    deadline: Deadline,
}

struct Deadline {
    patience: Duration,
    step_ends: Instant,
    timer: Pin<Box<Sleep>>,
    /// The timer runs, because nothing has moved since it was set.
    waiting: bool,
}

impl Stream {
    /// Connects, and does the TLS handshake if the server uses implicit TLS.
    pub async fn connect(server: &Server, patience: Duration) -> Result<Self, Error> {
        let connect = async {
            let socket = TcpStream::connect((server.host.as_str(), server.port)).await?;
            socket.set_nodelay(true).map(|()| socket)
        };
        let socket = timeout(patience, connect).await.unwrap_or_else(|_| Err(silence(patience)));
        let socket = socket.map_err(|error| Trouble::Unreachable.because(format!("cannot connect: {error}")))?;
        let stream = Self::over(socket, patience);
        if server.tls == Tls::Implicit { stream.secure(server, patience).await } else { Ok(stream) }
    }

    fn over(socket: impl Socket + 'static, patience: Duration) -> Self {
        let deadline =
            Deadline { patience, step_ends: Instant::now(), timer: Box::pin(sleep(patience)), waiting: false };
        let mut stream = Self { socket: BufReader::with_capacity(READ_BUFFER, Box::new(socket)), deadline };
        stream.begin_step(patience);
        stream
    }

    /// Starts TLS. Whatever was received before is thrown away, since an attacker on the network could have written it.
    pub async fn secure(self, server: &Server, patience: Duration) -> Result<Self, Error> {
        let connector = TlsConnector::from(Arc::new(tls::config(server.ca_file.as_deref()).await?));
        let name = ServerName::try_from(server.host.clone()).map_err(|error| Trouble::Tls.because(error))?;
        let handshake = timeout(patience, connector.connect(name, self.socket.into_inner())).await;
        let socket = handshake.unwrap_or_else(|_| Err(silence(patience))).map_err(|error| tls::explain(&error))?;
        Ok(Self::over(socket, patience))
    }

    pub fn begin_step(&mut self, patience: Duration) {
        self.deadline.patience = patience;
        self.deadline.step_ends = Instant::now() + patience * STEP_FACTOR;
        self.deadline.waiting = false;
    }
}

impl Deadline {
    /// Passes on what the socket said, or else an error once it has been pending for too long.
    fn guard<T>(&mut self, cx: &mut Context<'_>, polled: Poll<io::Result<T>>) -> Poll<io::Result<T>> {
        if polled.is_ready() {
            self.waiting = false;
            return polled;
        }
        if !std::mem::replace(&mut self.waiting, true) {
            self.timer.as_mut().reset(self.step_ends.min(Instant::now() + self.patience));
        }
        ready!(self.timer.as_mut().poll(cx));
        Poll::Ready(Err(silence(self.patience)))
    }

    fn earn(&mut self, bytes: usize) {
        self.step_ends += EARNED_PER_BYTE * u32::try_from(bytes).unwrap_or(u32::MAX);
    }
}

fn silence(patience: Duration) -> io::Error {
    io::Error::new(io::ErrorKind::TimedOut, format!("no answer within {patience:?}"))
}

/// The end of the stream is an error, because we read only when the server owes us an answer.
impl AsyncBufRead for Stream {
    fn poll_fill_buf(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<&[u8]>> {
        let Self { socket, deadline } = self.get_mut();
        let polled = Pin::new(socket).poll_fill_buf(cx);
        Poll::Ready(match ready!(deadline.guard(cx, polled)) {
            Ok([]) => Err(closed()),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Err(closed()),
            other => other,
        })
    }

    fn consume(mut self: Pin<&mut Self>, bytes: usize) {
        self.deadline.earn(bytes);
        Pin::new(&mut self.socket).consume(bytes);
    }
}

fn closed() -> io::Error {
    io::Error::new(io::ErrorKind::UnexpectedEof, "the server closed the connection")
}

impl AsyncRead for Stream {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, out: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        let available = ready!(self.as_mut().poll_fill_buf(cx))?;
        let count = available.len().min(out.remaining());
        out.put_slice(&available[..count]);
        self.consume(count);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Stream {
    fn poll_write(mut self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let polled = Pin::new(&mut self.socket).poll_write(cx, bytes);
        self.deadline.guard(cx, polled).map_ok(|count| {
            self.deadline.earn(count);
            count
        })
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let polled = Pin::new(&mut self.socket).poll_flush(cx);
        self.deadline.guard(cx, polled)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        let polled = Pin::new(&mut self.socket).poll_shutdown(cx);
        self.deadline.guard(cx, polled)
    }
}

/// Shows nothing of the buffer, which holds mail.
impl fmt::Debug for Stream {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Stream")
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncReadExt, AsyncWriteExt};

    use super::*;

    /// Reads 60 pieces, each after a pause that is well within our patience, while all of them take longer than a step.
    async fn read_in_pieces_of(size: usize) -> io::Result<usize> {
        let (near, mut far) = tokio::io::duplex(1 << 20);
        let write = async move {
            while far.write_all(&vec![b'x'; size]).await.is_ok() {
                sleep(Duration::from_millis(40)).await;
            }
        };
        let (mut stream, mut all) = (Stream::over(near, Duration::from_millis(200)), vec![0; size * 60]);
        // The writer goes first, so that a pause of the whole machine does not look like its silence.
        tokio::select! {
            biased;
            () = write => unreachable!("the stream is still open"),
            read = stream.read_exact(&mut all) => read,
        }
    }

    #[tokio::test]
    async fn a_steady_transfer_may_outlast_the_deadline_and_a_trickle_may_not() {
        let (steady, trickle) = tokio::join!(read_in_pieces_of(10_000), read_in_pieces_of(1));
        assert_eq!(steady.unwrap(), 600_000);
        assert_eq!(trickle.unwrap_err().kind(), io::ErrorKind::TimedOut);
    }
}
