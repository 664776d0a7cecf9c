-- The user is to see it first: a photo, a preview, or a member who confirms everything that they did not type.
create function rule_confirmation(p_member users, p_items item[], p_is_preview boolean) returns finding[]
language plpgsql stable as $$
begin
  return array(select hold('confirmation') from unnest(p_items)
               where p_is_preview or not is_typed and (p_member.always_confirm or from_photo and not is_copy) limit 1);
end $$;
