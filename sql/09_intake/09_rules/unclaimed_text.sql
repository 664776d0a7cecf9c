-- A known food that no item covers.
create function rule_unclaimed_text(p_loose loose_text[]) returns finding[] language plpgsql stable as $$
begin
  if cardinality(p_loose) = 0 then
    return '{}'::finding[];
  end if;
  return array(
    select fault('unclaimed_text', item, format(
      'No item accounts for %s. Add it, or put it in the name of the food that it describes, or in ignore if it was '
      'not eaten.', quoted(text)), jsonb_build_object('text', text))
    from unnest(p_loose) where mark = 'food');
end $$;
