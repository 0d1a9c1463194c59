//! A post with a key starts its item once, however often it is repeated.

use super::planner::Planner;
use crate::engine::step::{Step, refuse};
use crate::model::message::Refusal;
use crate::model::*;

/// Does `work`, which carries out `order`, unless that is a post whose key has been used. This is checked before the
/// post is read, so a repeat finds its item even if the site would no longer take it.
pub fn unless_repeated(
    planner: &mut Planner,
    order: &Order,
    work: impl FnOnce(&mut Planner) -> Step<Verdict>,
) -> Step<Verdict> {
    let Some((key, content)) = order.post_key().zip(order.post_content()) else { return work(planner) };
    match planner.get(|s| &s.keyed_posts, &key, Need::KeyedPost)? {
        Some(KeyedPost { item, .. }) if planner.item(item)?.is_none() => refuse(Refusal::ItemDeleted { item }),
        Some(first) if first.content != content => refuse(Refusal::KeyHasOtherContent { item: first.item }),
        Some(first) => Ok(Verdict::Done(Some(first.item))),
        None => {
            let verdict = work(planner)?;
            if let Verdict::Done(Some(item)) = verdict {
                let post = KeyedPost { key, content, item };
                planner.put(|s| &mut s.keyed_posts, key, Some(post));
                planner.plan.keyed_posts.push(post);
            }
            Ok(verdict)
        }
    }
}
