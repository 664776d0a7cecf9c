-- Who may get in, as it is before a restore. A member is known by the moment at which they were added.
create temporary table held_secrets on commit drop as select hash from macromcp.grant_secrets where not is_spent;
create temporary table held_passwords on commit drop as
select created_at, argon2_hash from macromcp.passwords join macromcp.users on id = user_id;
create temporary table held_subjects on commit drop as
select created_at, subject from macromcp.outside_subjects join macromcp.users on id = user_id;
