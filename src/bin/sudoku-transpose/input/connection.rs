//! Makes a broken connection an error. ureq takes a TCP reset, or TLS that stops without its
//! closing message, for the end of a body that has no stated length.

use std::io::{self, ErrorKind};

use ureq::Error;
use ureq::unversioned::transport::{Buffers, ConnectionDetails, Connector, NextTimeout, Transport};

pub const CUT_OFF: &str = "the server's answer was cut off";

#[derive(Debug)]
pub struct StrictEnding;

impl<T: Transport> Connector<T> for StrictEnding {
    type Out = Strict<T>;

    fn connect(&self, _: &ConnectionDetails, inner: Option<T>) -> Result<Option<Strict<T>>, Error> {
        Ok(inner.map(Strict))
    }
}

#[derive(Debug)]
pub struct Strict<T>(T);

impl<T: Transport> Transport for Strict<T> {
    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, Error> {
        use ErrorKind::{ConnectionAborted, ConnectionReset, UnexpectedEof};
        self.0.await_input(timeout).map_err(|error| match error {
            Error::Io(error)
                if matches!(error.kind(), ConnectionAborted | ConnectionReset | UnexpectedEof) =>
            {
                Error::Io(io::Error::other(CUT_OFF))
            }
            other => other,
        })
    }

    fn buffers(&mut self) -> &mut dyn Buffers {
        self.0.buffers()
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), Error> {
        self.0.transmit_output(amount, timeout)
    }

    fn is_open(&mut self) -> bool {
        self.0.is_open()
    }

    fn is_tls(&self) -> bool {
        self.0.is_tls()
    }
}
