//! From a draft to an entry: what is clean, what a commit accepts, and repeats.

use crate::support::*;

fn staged(draft: &Value) -> Value {
    json!({"staging_id": draft["staging_id"]})
}

fn lecso() -> Value {
    meal(&[weighed(200, "lecso")])
}

#[test]
fn a_models_own_figures_and_sizes_log_at_once() {
    let (_world, me) = diary();
    let entry = me.log(meal(&[weighed(400, "ugali"), item("2 lecsos", "lecso", 2, "piece").sized(60)]));
    assert_eq!((entry["status"].text(), me.kcal(DAY)), ("committed", json!(1040)));
    assert_eq!(entry["items"].each("/estimated"), json!([false, true]));
    assert_eq!(me.call("commit_log", staged(&entry))["log_id"], entry["log_id"]);
}

#[test]
fn figures_scaled_down_by_mistake_are_held_to_those_last_logged() {
    let (_world, me) = diary();
    me.eat(100, "lecso", NOON);
    let rated = |kcal: f64| weighed(40, "lecso").rated(figures(kcal, 0.06 * kcal, 0.1 * kcal, 0.04 * kcal));
    me.finds_each(&[(rated(70.0), "implausible"), (rated(170.0), "")]);
}

#[test]
fn a_photo_a_preview_and_always_confirm_each_hold_a_clean_draft() {
    let (_world, me) = diary();
    let crumb = meal(&[weighed(5, "lecso")]);
    let photo = json!({"utterance": "", "items": [{"from_photo": true, "ingredients": [part("lecso", 5, "g")]}]});
    assert_eq!((me.log(photo)["status"].text(), me.preview(crumb.clone())["status"].text()), ("ready", "ready"));
    me.call("update_profile", json!({"always_confirm": true}));
    assert_eq!(me.log(crumb)["status"], "ready");
}

#[test]
fn what_is_confirmed_is_what_is_stored() {
    let (world, me) = diary();
    me.eat(100, "ugali", NOON);
    let draft = me.preview(lecso().with(json!({"note": "at the 'office'; --", "at": "2025-06-11T03:00"})));
    assert_eq!(json!([draft["meal"]["totals"]["kcal"], draft["day"]["totals"]["kcal"]]), json!([400, 600]));
    me.call("update_profile", json!({"timezone": "Asia/Tokyo", "rollover_hour": 0, "country": "DE"}));
    let entry = me.call("commit_log", staged(&draft));
    for field in ["totals", "day", "eaten_at"] {
        assert_eq!(entry[field], draft[field]);
    }
    let log = &me.day(DAY)["meals"][1]["logs"][0];
    assert_eq!((&log["items"], log["note"].text()), (&entry["items"], "at the 'office'; --"));
    assert_eq!(world.sql("select said || ' ' || said_span::text from log_items order by id"), "200 g lecso [1,12)");
}

#[test]
fn a_question_needs_the_users_reply_and_a_fault_cannot_be_accepted() {
    let (world, me) = diary();
    let asked = me.log(meal(&[item("some lecso", "lecso", 200, "g")]));
    let refusal = me.try_call("commit_log", staged(&asked)).unwrap_err();
    assert_eq!((refusal.code.as_str(), findings(&refusal.error).as_str()), ("gate_rejected", "missing_quantity=240"));
    me.refused("gate_rejected", "commit_log", staged(&asked).with(json!({"accept": ["duplicate"], "user_said": "ok"})));
    assert!(
        me.refused("invalid_argument", "commit_log", staged(&asked).with(json!({"accept": ["open_gap"]})))
            .contains("user_said")
    );

    let blocked = me.log(lecso().with(json!({"utterance": "200 g lecso and toast"})));
    me.refused(
        "gate_rejected",
        "commit_log",
        staged(&blocked).with(json!({"accept": ["unclaimed_text"], "user_said": "ok"})),
    );
    assert_eq!((me.kcal(DAY), world.sql("select count(*) from gate_rejections")), (json!(0), "5".into()));

    me.call("commit_log", staged(&asked).with(json!({"accept": "open_gap", "user_said": "sounds right"})));
    assert_eq!(world.sql("select accepted::text || user_said from meal_logs"), "{open_gap}sounds right");
}

#[test]
fn a_draft_lasts_a_day_and_a_commit_is_remembered_for_good() {
    let (world, me) = diary();
    let [kept, late] = [me.preview(lecso()), me.preview(meal(&[weighed(200, "ugali")]))];
    world.age("drafts", "created_at", "23 hours 59 minutes");
    let entry = me.call("commit_log", staged(&kept));
    world.age("drafts", "created_at", "1 minute");
    me.preview(lecso());
    me.refused("expired", "commit_log", staged(&late));

    world.age("meal_logs", "logged_at", "3 years");
    me.call("remove_entry", json!({"id": entry["log_id"]}));
    let replay = me.call("commit_log", staged(&kept));
    assert_eq!(
        json!([replay["log_id"], replay["replayed"], replay["log_state"], me.kcal(DAY)]),
        json!([entry["log_id"], true, "removed", 0])
    );
    me.refused("not_found", "commit_log", json!({"staging_id": "my-own-id"}));
}

#[test]
fn one_meal_never_has_two_open_drafts() {
    let (_world, me) = diary();
    let first = me.preview(lecso());
    let [second, retried] = [(); 2].map(|()| me.preview(lecso().with(staged(&first))));
    me.refused("conflict", "commit_log", staged(&first));
    me.refused("conflict", "commit_log", staged(&second));
    me.confirm(&retried);
    me.refused("conflict", "log_food", lecso().with(staged(&first)));
    assert_eq!(me.kcal(DAY), 400);
}

#[test]
fn a_request_id_replays_for_ten_minutes() {
    let (world, me) = diary();
    let request = meal(&[weighed(20, "lecso")]).with(json!({"request_id": "one"}));
    let first = me.log(request.clone());
    world.age("request_replies", "created_at", "9 minutes");
    let again = me.log(request.clone());
    assert_eq!(json!([again["log_id"], again["replayed"], me.kcal(DAY)]), json!([first["log_id"], true, 40]));
    me.refused("conflict", "log_food", request.with(at("2025-06-11")));
    assert_eq!(world.member_in("UTC").log(request.clone())["replayed"], Value::Null);
    world.age("request_replies", "created_at", "1 minute");
    assert_eq!(findings(&me.log(request)), "duplicate");
}

#[test]
fn racing_commits_of_one_draft_make_one_entry() {
    let world = World::new();
    let copies = world.copies(4);
    for day in 1..=5 {
        let draft = copies[0].preview(lecso().with(at(&format!("2025-02-0{day}"))));
        let replies = race(&copies, |copy| copy.call("commit_log", staged(&draft)));
        assert!(replies.iter().all(|reply| reply["log_id"] == replies[0]["log_id"]));
        assert_eq!(replies.iter().filter(|reply| reply["replayed"].is_null()).count(), 1);
    }
    assert_eq!(world.sql("select count(*) from meals"), "5");
}

#[test]
fn every_pending_draft_is_counted_though_twenty_are_listed() {
    let (_world, me) = diary();
    for grams in 101..=125 {
        me.log(meal(&[weighed(grams, "lecso")]).with(json!({"utterance": format!("{grams} g lecso and rice")})));
    }
    let day = me.day("today");
    assert_eq!((day["pending"].list().len(), &day["pending_count"]), (20, &json!(25)));
    let day = me.day(DAY);
    assert!(day["say"].text().contains("25 entries are not logged yet, with at least 5650 kcal more"), "{day}");
}

#[test]
fn a_reading_is_chosen_by_its_id_once_and_is_remembered() {
    let (_world, me) = diary();
    let rice = |grams: u32| plain(&format!("{grams} g rice"), "rice", grams, "g");
    let choose_dry = |draft: &Value| {
        let dry = draft["problems"][0]["readings"].list().iter().find(|reading| reading["label"] == "dry").unwrap();
        let choice = json!({"staging_id": draft["staging_id"], "reading": dry["id"], "user_said": "dry"});
        let [first, again] = [(); 2].map(|()| me.call("commit_log", choice.clone()));
        assert_eq!(first.pick("staging_id log_id problems"), again.pick("staging_id log_id problems"));
        first
    };
    let draft = me.log(meal(&[plain("100 g pasta", "pasta", 100, "g"), rice(80)]));
    let invented = json!({"staging_id": draft["staging_id"], "reading": "1/butter.salted", "user_said": "yes"});
    me.refused("not_found", "commit_log", invented);
    let with_one_open = choose_dry(&draft);
    assert_eq!((with_one_open["problems"].each("/item"), me.kcal(DAY)), (json!([2]), json!(0)));
    let entry = choose_dry(&with_one_open);
    assert_eq!((entry["items"].each("/estimated"), me.kcal(DAY)), (json!([false, false]), json!(663)));
    assert_eq!(me.log(meal(&[rice(100)]))["totals"]["kcal"], 365);
}

#[test]
fn a_plan_is_logged_by_its_id_once() {
    let (_world, me) = diary();
    let plan = me.call("plan_meal", json!({"from": "today"}));
    let [first, again] = [(); 2].map(|()| me.call("commit_log", json!({"staging_id": plan["plan_id"]})));
    assert_eq!((&again["log_id"], me.kcal("today")), (&first["log_id"], plan["totals"]["kcal"].clone()));
    let with_reading = json!({"staging_id": plan["plan_id"], "reading": "1/rice.dry", "user_said": "yes"});
    me.refused("invalid_argument", "commit_log", with_reading);
}
