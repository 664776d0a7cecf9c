-- A word that may be a food, or change the amount.
create function rule_leftover_words(p_loose loose_text[]) returns finding[] language plpgsql stable as $$
begin
  if cardinality(p_loose) = 0 then
    return '{}'::finding[];
  end if;
  return array(select hold('leftover_words') from unnest(p_loose) where mark = 'leftover' limit 1);
end $$;
