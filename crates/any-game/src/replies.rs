//! Asks the rules program about positions, and keeps its replies while they fit in the memory.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::connection::Connection;
use crate::protocol::{Header, Reply, Text, heap_bytes};

/// Any pipe holds so many bytes. So a batch is written without a wait, and the two pipes are never both full. A longer
/// position goes alone, and the program has to read all of it before it replies.
const BATCH_BYTES: usize = 4096;
/// What the tables and the allocator take for each reply, beside the reply itself.
const BYTES_FOR_AN_ENTRY: usize = 160;

pub struct Replies {
    connection: Connection,
    header: Header,
    /// Each generation has 3/8 of the memory. When the young one is full, it takes the place of the old one.
    young: FxHashMap<Text, Arc<Reply>>,
    old: FxHashMap<Text, Arc<Reply>>,
    young_bytes: usize,
    /// By a hash of each position, a hash of its reply. These outlast the replies, in the rest of the memory.
    digests: FxHashMap<u64, u64>,
    /// How many replies there have been, and the position whose reply was the last with a power of two for its number.
    count: u64,
    sample: Option<Text>,
    last_played: Option<Arc<Reply>>,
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

    /// The reply for a position that is known to have a move at this `place`.
    pub fn get_with_move(&mut self, position: &Text, place: usize) -> Arc<Reply> {
        let reply = self.get(position);
        if place >= reply.moves().len() {
            self.connection
                .host
                .fail(&format!("two replies of the rules differ\n  = position: {position}"));
        }
        reply
    }

    /// The reply for a position whose move at this `place` is about to be played.
    ///
    /// A search that has just tried several moves of one position is likely to do the same here, so all the next positions
    /// are asked about in one go. A playout makes one move in each, and gets no more than it asks for.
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

    /// Returns the last of the replies.
    fn ask(&mut self, batch: &[&Text]) -> Arc<Reply> {
        let count = self.count;
        self.count += batch.len() as u64;
        let reply = self.exchange(batch);
        // Each time that the count doubles, an earlier position is asked about again, to see that its reply is the same.
        if count.leading_zeros() != self.count.leading_zeros() {
            let earlier = self.sample.replace(batch[0].clone());
            self.exchange(&[earlier.as_ref().unwrap_or(batch[0])]);
        }
        reply
    }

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
