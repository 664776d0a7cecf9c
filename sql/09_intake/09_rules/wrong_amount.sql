-- "I left some" says that there is a fraction, and leaves it to be guessed. A share of a copy that was itself a share
-- is more likely a slip.
create function is_guessed_fraction(p_item item, p_occasion occasion, p_hedge hedge, p_quantities quantity[])
returns boolean language plpgsql immutable as $$
begin
  return p_item.new_fraction < 1 and (not p_item.is_copy or is_near(p_item.new_fraction * p_item.denominator,
                                                                    p_item.numerator))
    and (p_item.from_photo or p_occasion.says_left or p_occasion.says_half or p_hedge is not null)
    and not exists (select from unnest(p_quantities) where kind = 'amount' and value < 1);
end $$;

create function amount_finding(
  p_item item, p_anchor anchor, p_share statement, p_dish statement, p_choices choice[], p_statements statement[],
  p_occasion occasion, p_hedge hedge, p_share_left numeric, p_quantities quantity[]
) returns finding language plpgsql stable as $$
declare
  v_kcal numeric := item_kcal(p_item, p_choices);
  v_class finding_class := 'contradiction'::finding_class;
  v_spread numeric;
  v_is_from_answer boolean;
begin
  select coalesce(sum(abs(p_statements[part].spoken_kcal - kcal)), abs(p_dish.spoken_kcal - v_kcal)),
         bool_or(p_statements[part].is_from_answer) is true
  into v_spread, v_is_from_answer from choices_in(p_item, p_choices) where p_statements[part].spoken_kcal is not null;
  if v_spread is null then
    -- "The rest" is what they left the last time.
    if p_item.new_fraction = 1 or p_share.how is not null
       or p_occasion.says_left and is_near(p_item.new_fraction, p_share_left) then
      return null;
    end if;
    v_spread := abs(v_kcal - v_kcal / p_item.new_fraction);
    v_class := case when is_guessed_fraction(p_item, p_occasion, p_hedge, p_quantities) then 'doubt' else v_class end;
  end if;
  return gap(v_class, 'missing_quantity', p_item.item, v_spread,
    format('How much of the %s did you have?', short_name(p_item.name)),
    case v_class when 'contradiction' then
      'The amount sent is not the one in the user''s words. If that is your slip, send theirs, in their unit.' end,
    null, not v_is_from_answer and is_answered(p_anchor, 'missing_quantity'));
end $$;

-- An amount or a fraction that is not the one in the user's words.
create function rule_wrong_amount(
  p_items item[], p_anchors anchor[], p_descriptions description[], p_choices choice[], p_shares statement[],
  p_statements statement[], p_dish_statements statement[], p_memories memory[], p_occasion occasion,
  p_quantities quantity[]
) returns finding[] language plpgsql stable as $$
begin
  return array_remove(array(
    select amount_finding(p_items[item], p_anchors[item], p_shares[item], p_dish_statements[item], p_choices,
                          p_statements, p_occasion, p_descriptions[first_part].hedge,
                          p_memories[first_part].share_left, p_quantities)
    from unnest(p_items) where is_dish or new_fraction <> 1 or p_statements[first_part].spoken_kcal is not null), null);
end $$;
