//! The inputs of one batch end as they would if each were committed by itself.

use routeslip::model::message::Template;
use routeslip::model::{Input, ItemId, Order, Outcome, Work};
use routeslip::store::{Holder, Wanted};

use super::*;
use crate::office::{SAM, reply};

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

    async fn a_burst_of_added_files_is_asked_about_once_with_all_of_them(database) {
        let flow = "states.review = { ask = 'ann@example.com', expires = '2d' }\n[[rules]]\non = 'expire'\nto = 'rejected'";
        let office = Setup::workflow(flow).people("email\nann@example.com\nbob@example.com\n").database(database).open().await;
        let add_file = |mail: Draft, number| mail.file(&format!("shaft-{number}.dwg"), format!("No. {number}"));
        let first = office.turn([(1..=100).fold(compose(SAM, "Pump", "More follow."), add_file)]).await;
        let burst = (101..=105).map(|number| add_file(reply(&first.one_to(SAM), ""), number));
        let away = compose("ann@example.com", "Holiday", "away until 2099-01-01, delegate bob@example.com");
        let sent = office.turn(burst.chain([away])).await;

        let ask = sent.to("bob").into_iter().find(|mail| mail.has(Template::Changed)).expect("Ann's delegate is asked");
        assert!((1..=105).all(|number| ask.text.contains(&format!("shaft-{number}.dwg"))), "{ask:?}");
        assert_eq!(sent.iter().filter(|mail| mail.to != SAM && mail.text.contains("shaft-1.dwg")).count(), 1, "{sent:?}");
        let written = office.tasks().await.iter().filter(|task| task.name == "request").count();
        assert_eq!(written, 3, "one for the request, one for the first change, and one for all the others");
        let expiry = office.only_item().await.open_ask().unwrap().expires_at;
        assert_eq!(expiry, Some(office.clock.now() + std::time::Duration::from_secs(2 * 86_400)));

        office.turn([reply(&first.one_to("ann"), "Approved")]).await;
        assert_eq!(office.only_item().await.state, "review", "she has not seen the files");
        office.turn([reply(&ask, "Approved")]).await;
        assert_eq!(office.only_item().await.state, "approved");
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
