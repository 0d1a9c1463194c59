use super::*;

fn cron(text: &str) -> Result<Cron, String> {
    Cron::parse(text, TimeZone::get("Europe/Berlin").unwrap())
}

fn runs(text: &str, from: &str, count: usize) -> Vec<String> {
    let cron = cron(text).unwrap();
    let times = std::iter::successors(Some(from.parse().unwrap()), |at| cron.next_after(*at));
    times.skip(1).take(count).map(|at| at.to_string()).collect()
}

#[test]
fn a_fixed_time_fires_once_on_both_days_of_a_clock_change() {
    let spring = ["2027-03-27T01:30:00Z", "2027-03-28T01:00:00Z", "2027-03-29T00:30:00Z"];
    assert_eq!(runs("30 2 * * *", "2027-03-27T00:00:00Z", 3), spring);
    let autumn = ["2027-10-31T00:30:00Z", "2027-10-31T13:30:00Z", "2027-11-01T01:30:00Z"];
    assert_eq!(runs("30 2,14 * * *", "2027-10-30T20:00:00Z", 3), autumn);
    assert_eq!(runs("30 2 * * *", "2027-10-31T01:10:00Z", 1), ["2027-11-01T01:30:00Z"], "asked in the repeated hour");
}

#[test]
fn an_interval_keeps_its_pace_through_the_repeated_hour() {
    let times = ["2027-10-31T00:30:00Z", "2027-10-31T01:00:00Z", "2027-10-31T01:30:00Z", "2027-10-31T02:00:00Z"];
    assert_eq!(runs("*/30 * * * *", "2027-10-31T00:00:00Z", 4), times);
}

#[test]
fn runs_fall_on_whole_seconds() {
    assert_eq!(runs("* * * * * *", "2027-01-04T09:00:00.7Z", 2), ["2027-01-04T09:00:01Z", "2027-01-04T09:00:02Z"]);
}

#[test]
fn words_become_expressions() {
    for (words, expression) in [
        ("every weekday at 9:00", "0 9 * * MON-FRI"),
        ("Every day at 2:30 p.m.", "30 14 * * *"),
        ("daily", "0 0 * * *"),
        ("@weekly", "0 0 * * SUN"),
        ("Mondays and Thursdays at noon", "0 12 * * MON,THU"),
        ("mon-thu at 8am and 5pm", "0 8,17 * * MON-THU"),
        ("every 15 minutes from 8:00 to 18:00 on weekdays", "*/15 8-17 * * MON-FRI"),
        ("every 120 minutes", "0 */2 * * *"),
        ("every second", "* * * * * *"),
        ("hourly at 10 minutes past the hour", "10 * * * *"),
        ("on the 1st and 15th of every month at 6", "0 6 1,15 * *"),
        ("the second Tuesday of the month at 12am", "0 0 * * TUE#2"),
        ("last day of the month at 17:00", "0 17 L * *"),
        ("every year on 24 December at 18:00", "0 18 24 DEC *"),
        ("quarterly at 9", "0 9 1 JAN,APR,JUL,OCT *"),
    ] {
        assert_eq!(cron(words).map(|cron| cron.expression), Ok(expression.to_owned()), "{words}");
    }
}

#[test]
fn descriptions_are_plain_and_read_back_as_the_same_times() {
    for (expression, words) in [
        ("0 9 * * 1-5", "every weekday at 09:00"),
        ("30 2 * * *", "every day at 02:30"),
        ("0 8,17 * * SAT,SUN", "every Saturday and Sunday at 08:00 and 17:00"),
        ("*/15 8-17 * * MON-FRI", "every 15 minutes from 08:00 to 17:45, every weekday"),
        ("0 9-17 * * *", "every hour from 09:00 to 17:00"),
        ("5 */2 * * *", "every 2 hours at 5 past"),
        ("*/10 * * * * *", "every 10 seconds"),
        ("0 6 1,15 * *", "on the 1st and 15th of every month at 06:00"),
        ("0 17 L 3,6 *", "on the last day of March and June at 17:00"),
        ("0 17 * * FRI#L", "on the last Friday of every month at 17:00"),
        ("0 7 * 6-8 MON", "every Monday in June to August at 07:00"),
        ("0 1,5,9,13,20 * * *", "every day at 01:00, 05:00, 09:00, 13:00 and 20:00"),
    ] {
        assert_eq!(cron(expression).unwrap().describe(), words);
        assert_eq!(runs(words, "2027-01-04T00:00:00Z", 60), runs(expression, "2027-01-04T00:00:00Z", 60), "{words}");
    }
    assert_eq!(cron("0 0 13 * FRI").unwrap().describe(), "on the 13th of every month and also every Friday at 00:00");
}

#[test]
fn what_cron_cannot_say_is_refused_with_the_cause() {
    for (text, cause) in [
        ("0 0 30 2 *", "never fires"),
        ("0 9 * *", "4 fields"),
        ("", "0 fields"),
        ("61 * * * *", "not a cron expression"),
        ("every 7 minutes", "evenly"),
        ("every 2 weeks", "cannot count"),
        ("every other day", "cannot count"),
        ("every second Monday", "once a month"),
        ("at 9:00 and 17:30", "different minutes"),
        ("every business day at 9", "holidays"),
        ("Friday the 13th", "at once"),
        ("every day at 25:00", "`25:00` is not understood"),
    ] {
        let message = cron(text).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
