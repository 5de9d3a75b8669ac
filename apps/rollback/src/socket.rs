//! UDP on loopback, made as slow as a real network so that there is something to roll back.

use std::collections::VecDeque;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::rc::Rc;
use std::time::Duration;

use evenstep_loop::Clock;
use ggrs::{Message, NonBlockingSocket};

/// Each way: three ticks, well within the eight that GGRS predicts.
const LATENCY: Duration = Duration::from_millis(50);
/// GGRS keeps its packets far smaller.
const MAX_PACKET_BYTES: usize = 4096;

/// One end of a connected pair of sockets.
pub(crate) struct DelayedSocket {
    socket: UdpSocket,
    pub(crate) remote: SocketAddr,
    clock: Rc<dyn Clock>,
    /// Packets that have yet to be sent, and when each is due.
    delayed: VecDeque<(Duration, Vec<u8>)>,
}

impl DelayedSocket {
    /// Two ends on ports that the system picks. Each receives only from the other.
    pub(crate) fn pair(clock: &Rc<dyn Clock>) -> io::Result<[Self; 2]> {
        let bind = || UdpSocket::bind((Ipv4Addr::LOCALHOST, 0));
        let end = |socket: UdpSocket, remote| -> io::Result<Self> {
            socket.connect(remote)?;
            socket.set_nonblocking(true)?;
            Ok(Self { socket, remote, clock: Rc::clone(clock), delayed: VecDeque::new() })
        };
        let (first, second) = (bind()?, bind()?);
        let addresses = [first.local_addr()?, second.local_addr()?];
        Ok([end(first, addresses[1])?, end(second, addresses[0])?])
    }
}

// A packet that cannot be written, sent or read is a lost packet, which GGRS recovers from.
impl NonBlockingSocket<SocketAddr> for DelayedSocket {
    fn send_to(&mut self, message: &Message, _: &SocketAddr) {
        let due = self.clock.now() + LATENCY;
        self.delayed.extend(postcard::to_allocvec(message).map(|packet| (due, packet)));
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, Message)> {
        let now = self.clock.now();
        while let Some((_, packet)) = self.delayed.pop_front_if(|(due, _)| *due <= now) {
            self.socket.send(&packet).ok();
        }
        let (mut messages, mut packet) = (Vec::new(), [0; MAX_PACKET_BYTES]);
        while let Ok(length) = self.socket.recv(&mut packet) {
            messages.extend(postcard::from_bytes(&packet[..length]).map(|it| (self.remote, it)));
        }
        messages
    }
}
