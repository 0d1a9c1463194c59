//! Name servers on loopback that give every question the same answer, until the test process ends.

use std::net::{SocketAddr, UdpSocket};

use super::HOST;

pub const SERVER_FAILURE: u8 = 2;
pub const NO_SUCH_NAME: u8 = 3;

/// Answers with this TXT record, or fails with this code.
pub fn serve(answer: Result<&str, u8>) -> SocketAddr {
    let (code, record) = match answer {
        Ok(text) => {
            let strings: Vec<u8> =
                text.as_bytes().chunks(255).flat_map(|it| [&[it.len() as u8], it].concat()).collect();
            (0, [b"\xc0\x0c\0\x10\0\x01\0\0\0\x3c", &(strings.len() as u16).to_be_bytes()[..], &strings].concat())
        }
        Err(code) => (code, Vec::new()),
    };
    let socket = UdpSocket::bind((HOST, 0)).unwrap();
    let address = socket.local_addr().unwrap();
    std::thread::spawn(move || {
        let mut query = [0; 512];
        while let Ok((_, client)) = socket.recv_from(&mut query) {
            let name_end = 12 + query[12..].iter().position(|&byte| byte == 0).unwrap();
            let flags_and_counts = [0x81, 0x80 | code, 0, 1, 0, u8::from(code == 0), 0, 0, 0, 0];
            let _ =
                socket.send_to(&[&query[..2], &flags_and_counts, &query[12..name_end + 5], &record].concat(), client);
        }
    });
    address
}
