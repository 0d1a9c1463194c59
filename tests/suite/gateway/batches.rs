//! The inputs of one batch end as they would if each were committed by itself.

use routeslip::model::{Input, ItemId, Order, Outcome, Work};
use routeslip::store::{Holder, Wanted};

use super::*;

on_both_databases! {
    async fn an_entry_is_sent_although_its_digest_closes_in_the_same_batch(database) {
        let setup = asking_ann().edit("routeslip.toml", "admins = [", "admins = ['bob@example.com', ");
        let office = setup.database(database).open().await;
        office.apply(Input::Alert("The first".into())).await;
        let closers = office.tasks().await.into_iter().filter(|task| task.key.is_some());
        let mut inputs = vec![Input::Alert("The second".into())];
        inputs.extend(closers.map(|task| Input::order(Order::FlushDigest(task.id))));
        office.gateway.apply(inputs).await.unwrap();
        let sent = office.advance("1d").await;
        assert_eq!(sent.iter().filter(|mail| mail.text.contains("The second")).count(), 2, "{sent:?}");
    }

    async fn a_job_that_ends_in_the_batch_that_deletes_its_item_stays_erased(database) {
        let rule = "[[rules]]\non = 'create'\ndo = 'job(\"pay\", #{ to: \"Acme\" })'\nto = 'review'";
        let flow = format!("functions = 'fn pay(item) {{}}'\nstates.review = {{ ask = 'ann@example.com' }}\n{rule}");
        let office = Setup::workflow(&flow).site("[jobs.pay]\nscript = 'pay'").database(database).open().await;
        office.cli(&["post", "desk", "--from", "sam@example.com", "--subject", "Desks"]);
        let (job, holder) = (office.jobs().await.remove(0), Holder::new(std::time::Duration::from_secs(600)));
        let wanted = Wanted::new(job.lane, job.due, 9);
        assert_eq!(office.gateway.store().claim(holder, &wanted).await.unwrap().tasks.len(), 1);

        let ended = Input::Ended { task: job.id, claim: holder.id, outcome: Outcome::Failed("no".into()) };
        office.gateway.apply(vec![Input::order(Order::Delete(ItemId(1))), ended]).await.unwrap();
        let job = office.tasks().await.into_iter().find(|task| task.id == job.id).unwrap();
        assert_eq!(job.work, Work::Erased);
    }
}
