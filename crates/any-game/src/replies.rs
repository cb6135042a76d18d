//! A cache of the rules program's replies. A reply lists the moves of one position, or gives its outcome.
//!
//! A position that is not in the cache is sent to the program. The cache also checks that the program's reply to a
//! position never changes.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::connection::Connection;
use crate::protocol::{Header, Reply, Text, heap_bytes};

/// The most bytes of positions that are sent in one batch.
///
/// Every pipe can buffer this much, so the write never blocks. That rules out a deadlock in which both processes wait
/// to write to full pipes. A longer position is sent alone, which is safe because the program has to read all of it
/// before replying.
const BATCH_BYTES: usize = 4096;
/// The approximate overhead of the hash maps and the allocator for each cached reply.
const BYTES_FOR_AN_ENTRY: usize = 160;

pub struct Replies {
    connection: Connection,
    header: Header,
    /// The newer of the cache's two generations, each of which gets 3/8 of the memory. When `young` is full, it
    /// replaces `old`. A hit in `old` moves the reply back to `young`, so recently used replies survive.
    young: FxHashMap<Text, Arc<Reply>>,
    old: FxHashMap<Text, Arc<Reply>>,
    young_bytes: usize,
    /// Maps the hash of a position to the hash of its reply, to detect a reply that changes. This map gets the
    /// remaining quarter of the memory, and keeps its entries after the replies are evicted.
    digests: FxHashMap<u64, u64>,
    /// The number of positions requested so far, not counting the repeated requests for `sample`.
    count: u64,
    /// The position to request again when `count` next reaches a power of two.
    sample: Option<Text>,
    /// The reply for the position in which the last move was played.
    last_played: Option<Arc<Reply>>,
    /// Whether two moves in a row were played from the same position since the last prefetch.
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

    /// Returns the reply for `position`, which is known to have a move at index `place`. Ends the command with an error
    /// if the reply now has too few moves.
    pub fn get_with_move(&mut self, position: &Text, place: usize) -> Arc<Reply> {
        let reply = self.get(position);
        if place >= reply.moves().len() {
            self.connection
                .host
                .fail(&format!("two replies of the rules differ\n  = position: {position}"));
        }
        reply
    }

    /// Returns the reply for `position`, whose move at index `place` is about to be played. May also prefetch the
    /// replies for all its successors.
    ///
    /// A search that has just tried several moves of one position will probably do so here too, and a batch of requests
    /// is faster than single ones. A playout makes only one move in each position, so it triggers no prefetch.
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

    /// Requests and caches the replies for `batch`, and returns the last one.
    fn ask(&mut self, batch: &[&Text]) -> Arc<Reply> {
        let count = self.count;
        self.count += batch.len() as u64;
        let reply = self.exchange(batch);
        // Each time the count doubles, request an earlier position again, to check that its reply has not changed.
        if count.leading_zeros() != self.count.leading_zeros() {
            let earlier = self.sample.replace(batch[0].clone());
            self.exchange(&[earlier.as_ref().unwrap_or(batch[0])]);
        }
        reply
    }

    /// Sends `batch` to the program, checks each reply against `digests`, and caches it. Returns the last reply.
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
                    Some(before) if before != digest => Err("it differs from an earlier reply for this position; a reply may depend on nothing else".into()),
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
