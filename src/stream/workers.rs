//! Shares an input's chunks among threads.
//!
//! The workers form a ring and pass two tokens round it: the source and the driver. A worker takes
//! the source to read a chunk, works on the chunk alone, and takes the driver to hand in the
//! result. So chunks are handed in as they were read, and no more are in memory than there are
//! workers. A worker that stops drops its channels, which stops the next.

use std::io::Read;
use std::iter::zip;
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::thread::{self, available_parallelism};
use std::time::{Duration, Instant};

use super::driver::Driver;
use super::fast::Batch;
use crate::read::chunks::{Chunk, ChunkReader};

/// Reading is serial and takes about half the time, so more workers than this only wait.
const MOST_USEFUL_THREADS: usize = 4;
/// Threads start after this many chunks, because on less work they cost more than they save.
const CHUNKS_BEFORE_THREADS: usize = 2;
/// How long a worker polls for a token before it blocks. Workers that wake each other for every
/// chunk tend to be scheduled on one core, where they gain nothing.
const SPIN_TIME: Duration = Duration::from_micros(300);

/// The number of threads to use when the caller has `asked` for this many. 0 asks for the default.
pub(super) fn thread_count(asked: usize) -> usize {
    match asked {
        // WebAssembly may have neither threads nor the clock that a waiting worker reads.
        _ if cfg!(target_family = "wasm") => 1,
        0 => available_parallelism().map_or(1, |cores| cores.get().min(MOST_USEFUL_THREADS)),
        _ => asked,
    }
}

/// Gives all of `source` to `driver`: on this thread at first, and then on the
/// [`thread_count`] of `asked_threads`.
pub(super) fn read_all<R: Read + Send>(
    asked_threads: usize,
    source: &mut ChunkReader<R>,
    driver: &mut Driver<'_>,
) {
    if driver.has_costly_records() {
        source.start_small();
    }
    let (mut chunk, mut chunks) = (Chunk::default(), 0);
    while driver.end.is_none() {
        let filled = source.next(&mut chunk);
        let goes_on = driver.take(&chunk, &Batch::default(), filled).is_continue();
        chunks += 1;
        if goes_on && chunks == CHUNKS_BEFORE_THREADS {
            share(thread_count(asked_threads), source, driver);
        }
    }
}

/// The two channels by which one worker receives a token and passes it on.
struct Link<T> {
    from_previous: Receiver<T>,
    to_next: SyncSender<T>,
}

impl<T> Link<T> {
    /// Waits for the token. Returns `None` if the previous worker has stopped.
    fn receive(&self) -> Option<T> {
        let start = Instant::now();
        loop {
            match self.from_previous.try_recv() {
                Err(TryRecvError::Empty) if start.elapsed() < SPIN_TIME => thread::yield_now(),
                received => return received.or_else(|_| self.from_previous.recv()).ok(),
            }
        }
    }
}

/// A ring of `size` links, the first of which holds the token.
fn ring<T>(size: usize, token: T) -> impl Iterator<Item = Link<T>> {
    let (mut senders, receivers): (Vec<_>, Vec<_>) = (0..size).map(|_| sync_channel(1)).unzip();
    // This cannot fail, since the receiver is still alive.
    senders[0].send(token).ok();
    senders.rotate_left(1);
    zip(receivers, senders).map(|(from_previous, to_next)| Link { from_previous, to_next })
}

/// Reads the rest of `source` on `threads` threads. If a thread cannot be started, this returns
/// early, and the caller can read on with nothing lost.
fn share<'a, R: Read + Send>(threads: usize, source: &mut ChunkReader<R>, driver: &mut Driver<'a>) {
    if threads < 2 {
        return;
    }
    let (first, first_line) = (&driver.worker_task(), driver.next_line());
    let counts_lines = first.fast.as_ref().is_some_and(|(path, _)| path.needs_numbers());
    let work = |(source, driver): (Link<(&mut ChunkReader<R>, u64)>, Link<&mut Driver<'a>>)| {
        let (mut chunk, mut batch, mut task) = (Chunk::default(), Batch::default(), first.clone());
        loop {
            let (token, line) = source.receive()?;
            let filled = token.next(&mut chunk);
            if filled.is_ok() && !chunk.is_last {
                let text = if counts_lines { chunk.padded().text() } else { &[] };
                let lines = memchr::memchr_iter(b'\n', text).count() as u64;
                source.to_next.send((token, line + lines)).ok();
            }
            batch.stretches.clear();
            if filled.is_ok() {
                task.run(&chunk, line, &mut batch);
            }
            let token = driver.receive()?;
            token.take(&chunk, &batch, filled).continue_value()?;
            task = token.worker_task();
            driver.to_next.send(token).ok()?;
        }
    };
    thread::scope(|scope| {
        let mut places = ring(threads, (source, first_line)).zip(ring(threads, driver));
        let own = places.next();
        for place in places {
            thread::Builder::new().spawn_scoped(scope, move || work(place)).ok();
        }
        let _: Option<()> = own.and_then(work);
    });
}
