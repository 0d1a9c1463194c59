//! Mail takes effect exactly once, and none blocks the mail behind it.

use super::{asking_ann, requests};
use crate::office::reply;

on_both_databases! {
    async fn one_pass_takes_a_backlog_in_order_and_sends_all_that_it_causes(database) {
        let office = asking_ann().database(database).open().await;
        let asks = office.turn(requests(0..450)).await;
        assert_eq!(asks.to("ann").len(), 450);
        let subjects: Vec<_> = office.items().await.iter().map(|item| item.subject.parse::<usize>().unwrap()).collect();
        assert_eq!(subjects, Vec::from_iter(0..450));
        assert_eq!(office.turn(asks.iter().map(|ask| reply(ask, "approve"))).await.len(), 450);
        assert!(office.items().await.iter().all(|item| item.state == "approved"));
        assert!(office.run().await.is_empty());
    }
}
