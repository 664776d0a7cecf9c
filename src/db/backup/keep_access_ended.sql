-- A backup must not let anyone back in. Tokens, passwords and links that have ended since stay ended, and a member
-- who was erased comes back with none.
delete from macromcp.grant_secrets where not is_spent and hash not in (table held_secrets);
delete from macromcp.grants where id not in (select grant_id from macromcp.grant_secrets where not is_spent);
delete from macromcp.passwords;
insert into macromcp.passwords (user_id, argon2_hash)
select id, argon2_hash from held_passwords join macromcp.users using (created_at);
delete from macromcp.outside_subjects link using macromcp.users
where id = user_id and (created_at, link.subject) not in (table held_subjects);
