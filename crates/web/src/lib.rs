//! The Rust side of the web page. The page sends requests in JSON, and this crate answers them with the same input
//! parsers and solvers that the command-line programs use.
//!
//! **This crate is internal.** Its API and its JSON may change in any release. `page/src/replies.ts` declares the
//! type of each reply.

mod board;
#[cfg(target_arch = "wasm32")]
mod browser;
mod edit;
mod games;
mod learn;
mod play;
mod reading;
mod request;
mod solve;
#[cfg(test)]
mod tests;
pub mod textbook;
mod writing;

use games::PageGame;
use judge::Problem;
pub use request::Host;
use request::{Refusal, Replied, Request};
use serde_json::{Value, json};
use stake_claim::StakeClaim;
use tic4::Tic4;
use triangle_war::TriangleWar;

/// Answers one request, which is a JSON object whose values are strings.
///
/// The field `ask` selects the operation, and the field `game` selects the game. If the request fails, the reply is
/// `{"refusal": …}`, where the `refusal` field describes the error.
pub fn reply(request: &str, host: &Host) -> Value {
    let reply = Request::new(request, host).and_then(|request| {
        match (request.text("ask"), request.text("game")) {
            (Some("random tree"), _) => learn::random_tree(&request),
            (Some("lecture" | "svg" | "check"), Some("textbook")) => learn::on_textbook(&request),
            (_, Some(name)) if name == <Tic4>::NAME => on_game::<Tic4>(&request),
            (_, Some(name)) if name == TriangleWar::NAME => on_game::<TriangleWar>(&request),
            (_, Some(name)) if name == StakeClaim::NAME => on_game::<StakeClaim>(&request),
            _ => Err(request.unknown("game")),
        }
    });
    reply.unwrap_or_else(|refusal: Refusal| json!({ "refusal": refusal.0 }))
}

fn on_game<P: PageGame>(request: &Request<'_>) -> Replied {
    match request.text("ask").unwrap_or_default() {
        "read" => solve::read::<P>(request),
        "easy answers" => solve::easy_answers::<P>(request),
        "answer" => solve::answer::<P>(request),
        "explain" => solve::explain::<P>(request),
        "view" => board::view::<P>(request),
        "edit" => edit::edit::<P>(request),
        "finish" => edit::finish::<P>(request),
        "choose" => play::choose::<P>(request),
        "review" => play::review::<P>(request),
        "lecture" | "svg" | "check" => learn::on_game::<P>(request),
        _ => Err(request.unknown("ask")),
    }
}
