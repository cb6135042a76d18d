//! A cache of the rules program's replies. A reply lists the moves of one position, or gives its outcome.
//!
//! A position that is not in the cache is sent to the program. The cache also checks that the program's reply to a
//! position never changes.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::connection::Connection;
use crate::protocol::{Header, Reply, Text, heap_bytes};

/// The maximum total size, in bytes, of the positions that are sent to the program in one batch.
///
/// Every pipe can buffer this many bytes, so writing a batch never blocks. That rules out a deadlock in which both
/// processes wait to write to full pipes. A position that is longer than this limit is sent in a batch of its own. That
/// cannot deadlock either, because the program has to read the whole position before it replies.
const BATCH_BYTES: usize = 4096;
/// The approximate number of extra bytes that the hash maps and the allocator use for each cached reply.
const BYTES_FOR_AN_ENTRY: usize = 160;

pub struct Replies {
    connection: Connection,
    header: Header,
    /// The most recently used replies.
    ///
    /// The cache has two generations, `young` and `old`, and each gets 3/8 of the cache's memory. When `young` is full,
    /// the replies in `old` are dropped and those in `young` move to `old`. A lookup that finds a reply in `old` moves
    /// that reply back to `young`, so recently used replies survive.
    young: FxHashMap<Text, Arc<Reply>>,
    old: FxHashMap<Text, Arc<Reply>>,
    young_bytes: usize,
    /// Maps the hash of a position to the hash of its reply, to detect a reply that changes. An entry stays here even
    /// after its reply has been dropped from the cache. This map gets 1/4 of the cache's memory.
    digests: FxHashMap<u64, u64>,
    /// The number of positions requested so far, not counting the repeated requests for `sample`.
    count: u64,
    /// The position for the next spot check. When `count` reaches a power of two, this position is requested again, to
    /// check that its reply has not changed.
    sample: Option<Text>,
    /// The reply for the position that was last passed to `get_to_play`.
    last_played: Option<Arc<Reply>>,
    /// True if the search seems to be trying all the moves of each position, which makes prefetching worthwhile. This
    /// is set when two consecutive calls of `get_to_play` are for the same position, and cleared by each prefetch.
    is_trying_all: bool,
}

impl Replies {
    pub fn new(connection: Connection, header: Header) -> Self {
        Self {
            connection,
            header,
            young: FxHashMap::default(),
            old: FxHashMap::default(),
            young_bytes: 0,
            digests: FxHashMap::default(),
            count: 0,
            sample: None,
            last_played: None,
            is_trying_all: false,
        }
    }

    pub fn get(&mut self, position: &Text) -> Arc<Reply> {
        if let Some(reply) = self.young.get(position) {
            return reply.clone();
        }
        match self.old.remove(position) {
            Some(reply) => self.keep(position, reply),
            None => self.ask(&[position]),
        }
    }

    /// Returns the reply for `position`, and checks that it has a move at index `place`. The index comes from an
    /// earlier reply, so a missing move means that the reply has changed. The command then ends with an error.
    pub fn get_with_move(&mut self, position: &Text, place: usize) -> Arc<Reply> {
        let reply = self.get(position);
        if place >= reply.moves().len() {
            self.connection
                .host
                .fail(&format!("a reply differs from an earlier one\n  = position: {position}"));
        }
        reply
    }

    /// Returns the reply for `position`, when the search is about to play the move at index `place`. May also prefetch
    /// the replies for all the children of `position`.
    ///
    /// Prefetching helps because one batch of requests is faster than separate requests. It is done only if the search
    /// has just tried several moves of one position, because the search will then probably try several moves of
    /// `position` too. A playout (a random game) plays only one move in each position, so it triggers no prefetch.
    pub fn get_to_play(&mut self, position: &Text, place: usize) -> Arc<Reply> {
        let reply = self.get_with_move(position, place);
        self.is_trying_all |=
            self.last_played.as_ref().is_some_and(|last| Arc::ptr_eq(last, &reply));
        self.last_played = Some(reply.clone());
        let is_new =
            |text: &&Text| !self.young.contains_key(*text) && !self.old.contains_key(*text);
        if self.is_trying_all && reply.moves()[place].to.iter().any(|text| is_new(&text)) {
            let mut new: Vec<&Text> =
                reply.moves().iter().flat_map(|mv| &mv.to).filter(is_new).collect();
            new.sort_unstable();
            new.dedup();
            let longest = new.iter().map(|text| text.len() + 1).max().unwrap_or(1);
            for batch in new.chunks((BATCH_BYTES / longest).max(1)) {
                self.ask(batch);
            }
            self.is_trying_all = false;
        }
        reply
    }

    /// Requests and caches the replies for the positions in `batch`. Returns the last reply.
    fn ask(&mut self, batch: &[&Text]) -> Arc<Reply> {
        let count = self.count;
        self.count += batch.len() as u64;
        let reply = self.exchange(batch);
        // Each time `self.count` reaches a new power of two, request an earlier position again, to check that its reply
        // has not changed.
        if count.leading_zeros() != self.count.leading_zeros() {
            let earlier = self.sample.replace(batch[0].clone());
            self.exchange(&[earlier.as_ref().unwrap_or(batch[0])]);
        }
        reply
    }

    /// Sends the positions in `batch` to the program, and caches the replies. Fails if `digests` shows that a reply
    /// differs from an earlier reply for the same position. Returns the last reply.
    fn exchange(&mut self, batch: &[&Text]) -> Arc<Reply> {
        self.connection.send(batch);
        if self.digests.len() * 64 > self.connection.host.memory / 4 {
            self.digests.clear();
        }
        let replies = batch.iter().map(|&position| {
            let reply = self.connection.receive(Some(position), |line| {
                let reply = Reply::read(line, &self.header)?;
                let digest = FxBuildHasher.hash_one(line);
                match self.digests.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(position), digest) {
                    Some(before) if before != digest => Err("it differs from an earlier reply for this position; a reply must depend only on its position".into()),
                    _ => Ok(reply),
                }
            });
            self.keep(position, Arc::new(reply))
        });
        replies.last().expect("a batch is not empty")
    }

    fn keep(&mut self, position: &Text, reply: Arc<Reply>) -> Arc<Reply> {
        if self.young_bytes > self.connection.host.memory / 8 * 3 {
            self.old = std::mem::take(&mut self.young);
            self.young_bytes = 0;
        }
        self.young_bytes += BYTES_FOR_AN_ENTRY + heap_bytes(position) + reply.bytes();
        self.young.insert(position.clone(), reply.clone());
        reply
    }
}
