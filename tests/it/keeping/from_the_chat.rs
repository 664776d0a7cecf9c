use std::fs;
use std::path::Path;

use crate::support::*;

const SHEET: &str = "Date,Food,Calories\n2025-06-10,Toast,210\n2025-06-10,Soup,330\n";

/// A member whose home, and so whose exports, are in a folder of the test's own.
fn diary_in(scratch: &Path) -> (World, Member) {
    let world = World::new();
    let mut command = world.command(&world.add("UTC", None));
    command.env("MACROMCP_HOME", scratch.join("home"));
    (world, Member::start(command))
}

#[test]
fn an_import_is_previewed_agreed_to_for_that_file_and_taken_back() {
    let scratch = tempfile::tempdir().unwrap();
    let ((_world, me), path) = (diary_in(scratch.path()), scratch.path().join("diary.csv"));
    let import = json!({"action": "import", "path": path});
    let agreed = |call: &Value, preview: Value| call.with(json!({"confirm_token": preview["confirm_token"]}));
    fs::write(&path, "Date,Food,Calories\n2025-06-10,Toast,210\n").unwrap();
    let preview = me.call("manage_data", import.clone());
    assert_eq!(
        (preview["question"].text(), me.kcal(DAY)),
        ("spreadsheet: 1 would be added, 0 already present, 0 skipped. Import it?", json!(0))
    );
    fs::write(&path, SHEET).unwrap();
    me.refused("conflict", "manage_data", agreed(&import, preview));
    me.refused("not_found", "manage_data", import.with(json!({"confirm_token": "made up"})));

    let done = me.call("manage_data", agreed(&import, me.call("manage_data", import.clone())));
    assert_eq!((me.kcal(DAY), me.call("manage_data", import)["status"].text()), (json!(540), "done"));
    assert_eq!(
        me.call("manage_data", json!({"action": "status"}))["imports"].each("/import_id"),
        json!([done["import_id"]])
    );
    let undo = json!({"action": "undo_import", "import_id": done["import_id"]});
    let preview = me.call("manage_data", undo.clone());
    assert_eq!(me.kcal(DAY), 540);
    me.call("manage_data", agreed(&undo, preview));
    assert_eq!(me.kcal(DAY), 0);
}

#[test]
fn nothing_is_quoted_from_a_file_that_is_not_recognised() {
    let scratch = tempfile::tempdir().unwrap();
    let (_world, me) = diary_in(scratch.path());
    let folder = scratch.path().join("private");
    fs::create_dir(&folder).unwrap();
    for (name, text) in [
        ("keys.txt", "hunter2\nhunter2\n"),
        ("logins.csv", "site,hunter2,date\nbank,hunter2,2025-06-10\n"),
        ("twice.csv", "date,weight,hunter2,hunter2\n"),
        ("dated.csv", "date,weight (kg)\nhunter2,hunter2\n"),
        ("days.json", "\"hunter2\""),
    ] {
        fs::write(folder.join(name), text).unwrap();
        for path in [folder.join(name), folder.clone()] {
            let refusal = me.refused("invalid_argument", "manage_data", json!({"action": "import", "path": path}));
            assert!(!refusal.contains("hunter2"), "{refusal}");
        }
    }
    me.refused("invalid_argument", "manage_data", json!({"action": "import", "path": "diary.csv"}));
    #[cfg(unix)]
    me.refused("not_found", "manage_data", json!({"action": "import", "path": "/dev/stdin"}));
}

#[test]
fn what_a_file_leaves_unsaid_is_asked_for_without_flags() {
    let scratch = tempfile::tempdir().unwrap();
    let ((_world, me), path) = (diary_in(scratch.path()), scratch.path().join("sheet.csv"));
    for (text, asked, answer) in [
        ("Date,Weight (kg)\n01/02/2025,80\n", "date order", json!({"date_order": "dmy"})),
        ("Date,Weight\n2025-02-01,80\n", "weight unit", json!({"weight_unit": "kg"})),
    ] {
        fs::write(&path, text).unwrap();
        let import = json!({"action": "import", "path": path});
        let refusal = me.refused("invalid_argument", "manage_data", import.clone());
        assert!(refusal.contains(asked) && !refusal.contains("--"), "{refusal}");
        assert_eq!(me.call("manage_data", import.with(answer))["status"], "needs_confirmation");
    }
}

#[test]
fn files_are_written_only_among_the_exports_and_none_is_overwritten() {
    let scratch = tempfile::tempdir().unwrap();
    let (_world, me) = diary_in(scratch.path());
    me.eat(100, "lecso", "now");
    let mut written = std::collections::BTreeSet::new();
    for action in ["export", "report", "backup", "export", "report", "backup"] {
        let reply = me.call("manage_data", json!({"action": action, "path": scratch.path().join("elsewhere")}));
        assert!(reply.to_string().len() < 1000 && !reply.to_string().contains("lecso"), "{reply}");
        for file in reply["files"].list().iter().map(|file| Path::new(file.text())) {
            assert!(file.starts_with(scratch.path().join("home/exports")) && file.metadata().unwrap().len() > 0);
            assert!(written.insert(file.to_owned()));
        }
    }
    me.refused("invalid_argument", "manage_data", json!({"action": "export", "from": "soon"}));
    assert_eq!((written.len(), fs::read_dir(scratch.path().join("home/exports")).unwrap().count()), (12, 6));
}

#[test]
fn over_http_no_path_is_read_and_no_file_is_written() {
    let (world, remote, name) = remote();
    let token = world.run(&["token", "create", &name]);
    for action in ["import", "export", "report", "backup"] {
        let call = tool_call("manage_data", json!({"action": action, "path": env!("CARGO_MANIFEST_DIR")}));
        let answer = send(remote.mcp("/mcp", &call).bearer_auth(&token));
        assert!(answer.text.contains("not on the user's computer"), "{answer:?}");
    }
    assert_eq!(remote.call(&token, "manage_data", json!({"action": "status"}))["imports"], json!([]));
}
